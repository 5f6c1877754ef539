"""A world's limits hold by every door."""

import pytest
from django.urls import reverse
from msgspec import to_builtins
from msgspec.structs import replace

from campaign.services.campaigns import create_campaign
from campaign.strategy.edits import AddFaction, AdjustTreasury, apply_edit
from campaign.strategy.setup import building
from campaign.strategy.state.starmap import System
from tabletop.errors import InputError
from tests.cast import small_world


def with_factions(count):
    world = small_world()
    while len(world.factions) < count:
        building.add_faction(world, f"House {len(world.factions)}")
    return building.finish(world)


def with_systems(count):
    starmap = small_world().starmap
    more = [System(id=f"s{n}", name=f"Star {n}", q=n, r=9) for n in range(count - len(starmap.systems))]
    return replace(starmap, systems=(*starmap.systems, *more), lanes=(*starmap.lanes, *(("home", s.id) for s in more)))


def test_a_referees_edit_reaches_each_limit_and_cannot_pass_it(make_cast, client_for):
    cast = make_cast(with_factions(15))
    referee = client_for(cast.referee)

    def refusal(**edit):
        body = {"edit": to_builtins(edit), "reason": "More."}
        reply = referee.post(reverse("api:edits", args=[cast.slug]), body, "application/json")
        return None if reply.status_code == 201 else reply.json()["message"]

    newcomer = {"kind": "add-faction", "colour": "#112233", "emblem": "star"}
    assert refusal(name="Sixteenth", **newcomer) is None
    assert "at most 16 factions" in refusal(name="Seventeenth", **newcomer)

    starmap = with_systems(6)
    *others, last = starmap.systems
    for cause, past in {
        "at most 2,000 systems": with_systems(2001),
        "12,000 lanes": replace(starmap, lanes=starmap.lanes * 2401),
        "longer than 60 characters": replace(starmap, systems=(*others, replace(last, name="x" * 61))),
        "from 0 to 100,000": replace(starmap, systems=(*others, replace(last, objective=100_001))),
    }.items():
        assert cause in refusal(kind="set-map", starmap=past)
    assert refusal(kind="set-map", starmap=with_systems(2000)) is None
    assert (len(cast.world().factions), len(cast.world().starmap.systems)) == (16, 2000)


def test_no_campaign_starts_past_a_limit(make_user):
    referee, world = make_user("referee"), small_world()
    for cause, past in {
        "at most 16 factions, not 17": with_factions(17),
        "at most 2,000 systems, not 2,001": replace(world, starmap=with_systems(2001)),
        "at most 500 unit types": replace(world, troop_types=world.troop_types * 30),
    }.items():
        with pytest.raises(InputError, match=cause):
            create_campaign(referee, "Too much", past)


def test_a_world_that_is_already_past_a_limit_can_be_edited_but_not_grow():
    world, _ = apply_edit(with_factions(17), AdjustTreasury(faction="red", ftp=1))
    assert world.factions["red"].treasury == 501
    with pytest.raises(InputError, match="at most 16 factions, not 18"):
        apply_edit(world, AddFaction(name="One more", colour="#112233", emblem="star"))
