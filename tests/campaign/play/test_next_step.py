import re

from django.urls import reverse

from campaign.strategy.edits import GiveFleet, apply_edit
from campaign.strategy.setup import building
from tests.cast import small_world


def url(cast, page):
    return reverse(f"play:{page}", args=[cast.slug])


def test_c2_a_faction_that_is_out_is_asked_for_no_orders_until_the_referee_gives_it_a_ship(
    make_cast, client_for, run_jobs
):
    world = small_world()
    world.fleets = {key: fleet for key, fleet in world.fleets.items() if fleet.faction != "green"}
    del world.garrisons["haven-port"]
    world.factions["green"].allies = world.factions["red"].allies = ()
    cast = make_cast(building.finish(world))
    cast.resolve()
    run_jobs()
    client = client_for(cast.ally)

    for page in ("map", "build", "forces", "diplomacy"):
        text = client.get(url(cast, page)).text
        assert not any(words in text for words in ('id="ready"', "Orders for turn", "to spend", "Offer an alliance"))
    assert "out of the war" in client.get(url(cast, "map")).text
    assert "Out of the war" in client.get("/").text

    fleet = next(iter(cast.world().fleets))
    revived, _ = apply_edit(cast.world(), GiveFleet(fleet=fleet, faction="green"))
    assert not revived.factions["green"].eliminated


def test_the_map_reloads_when_a_battle_comes_to_wait_for_its_reader(make_cast, client_for, run_jobs):
    cast = make_cast()
    cast.invade()
    cast.resolve()
    run_jobs()
    client = client_for(cast.player)
    stage = re.search(r"\?stage=([\w-]+)", client.get(url(cast, "map")).text)[1]
    assert stage == "1-1-battles1"
    assert "HX-Refresh" not in client.get(url(cast, "progress"), {"stage": stage})
    assert "HX-Refresh" in client.get(url(cast, "progress"), {"stage": "1-1-battles0"})
