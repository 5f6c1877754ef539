import pytest
from django.urls import reverse

from campaign.services.history.correspondence import send_message
from tabletop.errors import InputError
from tests.cast import small_world


def test_c2_a_faction_that_is_out_neither_writes_nor_is_written_to(make_cast, client_for):
    world = small_world()
    world.factions["blue"].eliminated = True
    cast = make_cast(world)
    for user, recipient in ((cast.player, "blue"), (cast.enemy, "red")):
        with pytest.raises(InputError, match="is out of the campaign"):
            send_message(cast.access(user), recipient, "Their fleet is at Birch.")
    page = client_for(cast.enemy).get(reverse("play:diplomacy", args=[cast.slug])).text
    assert 'name="recipient"' not in page
    assert "Offer an alliance" not in page
