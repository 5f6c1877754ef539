import pytest
from django.urls import reverse

from campaign.services.accounts import invitations, seating
from campaign.services.errors import StaleError
from campaign.services.history import exports, imports
from campaign.services.play import orders, turns
from campaign.services.referee import desk
from campaign.services.referee.edits import change_designs, edit_world
from campaign.strategy.edits import Remove, RetireDesign, SetHolder
from campaign.strategy.orders import Ally, Move, Rename
from tabletop.errors import InputError


def red_seat(cast):
    return cast.access(cast.player).seat.pk


def replace(cast, seat_id):
    link = invitations.invite(cast.access(cast.referee), replaces=seat_id)[1]
    return invitations.accept(cast.outsider, link.split("/")[-2])


def stop_playing(cast):
    seating.set_role(cast.access(cast.referee), red_seat(cast), "referee")
    seating.play_faction(cast.access(cast.player), "")


def export_and_import(cast):
    cast.campaign = imports.import_campaign(cast.referee, exports.export_campaign(cast.access(cast.referee)))


LEAVING = {
    "A referee took it back": lambda cast: seating.remove(cast.access(cast.referee), red_seat(cast)),
    "You resigned": lambda cast: seating.resign(cast.access(cast.player)),
    "gave it to someone else": lambda cast: replace(cast, red_seat(cast)),
}


def ready(cast):
    return {faction.id for faction in turns.faction_statuses(cast.refresh()) if faction.ready}


@pytest.mark.parametrize("leave", [*LEAVING.values(), stop_playing, export_and_import])
def test_a_seat_that_its_player_leaves_is_not_ready_and_keeps_its_orders(cast, leave):
    cast.invade()
    turns.set_ready(cast.access(cast.player), turn=1)
    leave(cast)
    assert "red" not in ready(cast)
    assert len(orders.orders_by_faction(cast.campaign)["red"]) == 2


def test_a_bot_does_not_rush_parting_orders_through(cast):
    cast.invade()
    seating.resign(cast.access(cast.player))
    seating.set_bot(cast.access(cast.referee), "red", is_bot=True)
    for user in (cast.ally, cast.enemy):
        turns.set_ready(cast.access(user), turn=1)
    assert cast.refresh().takes_orders
    seating.discard_orders_left(cast.access(cast.referee), "red", turn=1)
    assert cast.refresh().phase == "resolving"


def test_discarding_parting_orders_keeps_those_that_the_referee_wrote(cast):
    cast.invade()
    seating.resign(cast.access(cast.player))
    referee, own = cast.access(cast.referee), Rename(target=cast.fleet("Spear").id, name="Lance")
    orders.save_order(referee, own, turn=1, faction="red")
    assert seating.discard_orders_left(referee, "red", turn=1) == 2
    assert orders.orders_by_faction(cast.campaign) == {"red": [own]}


def test_a_blind_referee_learns_that_orders_were_left_but_not_how_many(make_cast):
    cast = make_cast(blind=True)
    cast.invade()
    seating.resign(cast.access(cast.player))
    (need,) = (need for need in desk.desk(cast.access(cast.referee)).needs if need.code == "hidden-orders")
    assert need.text.startswith("The last player of Red left orders,")


def test_a_team_stays_ready_while_one_of_it_remains(cast):
    cast.campaign.seats.create(user=cast.outsider, faction="red")
    turns.set_ready(cast.access(cast.player), turn=1)
    seating.resign(cast.access(cast.outsider))
    assert ready(cast) == {"red"}


def test_parting_orders_wait_for_the_referee_who_can_discard_them(cast, client_for):
    cast.invade()
    turns.set_ready(cast.access(cast.player), turn=1)
    seating.resign(cast.access(cast.player))
    for user in (cast.ally, cast.enemy):
        turns.set_ready(cast.access(user), turn=1)
    assert cast.refresh().takes_orders

    client = client_for(cast.referee)
    assert "Red left 2 orders" in client.get(reverse("referee:desk", args=[cast.slug])).text
    with pytest.raises(StaleError, match="has a player"):
        seating.discard_orders_left(cast.access(cast.referee), "blue", turn=1)
    client.post(reverse("referee:discard-orders", args=[cast.slug]), {"faction": "red", "turn": 1, "timeline": 1})
    assert orders.orders_by_faction(cast.campaign) == {}

    own = Move(fleet=cast.fleet("Spear").id, to="border")
    orders.save_order(cast.access(cast.referee), own, turn=1, faction="red")
    assert [need.code for need in desk.desk(cast.access(cast.referee)).needs] == ["empty-seat"]


@pytest.mark.parametrize("cause", LEAVING)
def test_whoever_lost_a_seat_is_told_how_and_a_stranger_is_told_nothing(cast, client_for, make_user, cause):
    former, stranger = client_for(cast.player), client_for(make_user("stranger"))
    LEAVING[cause](cast)
    for route in ("play:report", "api:seats"):
        told, untold = (client.get(reverse(route, args=[cast.slug])) for client in (former, stranger))
        assert (told.status_code, untold.status_code) == (404, 404)
        assert cause in told.text
        assert "Test campaign" not in untold.text


def test_a_link_to_replace_a_player_can_be_renewed_after_they_are_removed(cast):
    referee, seat = cast.access(cast.referee), red_seat(cast)
    invitations.invite(referee, replaces=seat)
    seating.remove(referee, seat)
    renewed, _ = invitations.invite(referee, "red", replaces=seat)
    assert list(invitations.open_invitations(cast.campaign)) == [renewed]
    assert (renewed.faction, renewed.replaces) == ("red", None)


def test_the_log_names_the_invitations_that_end_with_a_referee(cast):
    invitations.invite(cast.access(cast.referee), "blue")
    replace(cast, cast.access(cast.referee).seat.pk)
    assert "that referee made for Blue no longer work" in cast.campaign.announcements.first().text


def test_c13_an_eliminated_faction_gives_no_orders(cast, run_jobs):
    for edit in (Remove(target=cast.fleet("Shield").id), SetHolder(zone="haven-port")):
        edit_world(cast.access(cast.referee), edit, "Out.")
    cast.resolve()
    run_jobs()
    out = cast.access(cast.ally)
    for act in (
        lambda: orders.save_order(out, Ally(faction="blue"), turn=2),
        lambda: turns.set_ready(out, turn=2),
        lambda: change_designs(out, RetireDesign(faction="green", name="Cutter")),
    ):
        with pytest.raises(InputError, match="Green is out of the campaign"):
            act()
