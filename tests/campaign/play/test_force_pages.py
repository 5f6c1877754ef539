"""What the pages say of militia, armed strength, troop upkeep and the way back (C18-C21)."""

from django.urls import reverse

from campaign.strategy.orders import Move
from tests.cast import small_world


def test_c18_to_c21_are_shown_where_a_player_meets_them(make_cast, client):
    rules = {"militia": 200, "defenders_per_ftp": 5, "least_armed_points": 100, "troop_upkeep_percent": 10}
    cast = make_cast(small_world(**rules, levy_per_point=10, rising_stakes=True))
    client.force_login(cast.player)

    def page(name, **query):
        return " ".join(client.get(reverse(f"play:{name}", args=[cast.slug]), query).text.split())

    assert "250 SGP of defenders" in page("map", system="border")
    assert "militia bring it to 200 SGP" in page("map", system="home")
    assert "10% of troops' price" in page("build")
    assert "2 times from turn 11" in page("standings")
    assert "10 FTP of emergency levies" in page("standings")

    spear = cast.fleet("Spear")
    cast.order(cast.player, Move(fleet=spear.id, to="border"))
    form = page("map", fleet=spear.id).partition("Just enough to Border Port")[0].rpartition("<form")[2]
    assert form.count('name="units"') == 2
