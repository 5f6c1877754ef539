import json

import pytest

from spacebattle import Battle, Planet
from spacebattle.results.checks import check_result
from spacebattle.ruleset import Ruleset
from spacebattle.setup import LandingEntry
from tests.spacebattle.editions.fleetbook.ships import ship
from tests.spacebattle.engine.arena import setup_of
from tests.spacebattle.engine.melee import corridor_fight, random_players, random_setup


def varied(seed):
    modules = ("reaction-fighters", "subships") if seed % 5 == 4 else ()
    return random_setup(
        seed, edition="fleetbook", vector_movement=seed % 3 == 0, playtest_rules=seed % 2 == 1, modules=modules
    )


def test_the_captain_fights_random_fleets_to_a_sound_result_and_uses_the_fleet_books_systems():
    seen = set()
    for seed in range(15):
        battle = Battle(varied(seed), seed, boarding=corridor_fight)
        check_result(battle.setup, battle.play())
        seen.update(line.event.get("weapon") or line.event.get("news") or line.event["kind"] for line in battle.log())
    assert seen >= {"salvo", "pds", "emp-hits", "fighters", "pulse-torpedo", "needle-beam", "missile", "evading"}


def test_a_fleet_book_battle_resumes_at_any_decision():
    setup, players = varied(3), random_players(3)
    unbroken, broken = Battle(setup, 3), Battle(setup, 3)
    while unbroken.pending and unbroken.turn < 4:
        broken = Battle.resume(json.loads(json.dumps(broken.save(), sort_keys=True)))
        side = unbroken.pending[0].side
        for battle in (unbroken, broken):
            battle.answer(side, players[side].decide(battle.view(side), battle.decision(side)))
    assert broken.save() == unbroken.save()


@pytest.mark.parametrize("vector", [False, True])
def test_x20_the_captain_forces_a_landing_under_the_fleet_book(vector):
    boats = LandingEntry(id="boats", ship="a", zone="North", units=("squad",))
    rules, planet = Ruleset(edition="fleetbook", vector_movement=vector), Planet(name="Hoth", zones=("North",))
    setup = setup_of([ship("a", at=None), boats], [ship("x", at=(0, 300))], rules=rules, planet=planet, turn_limit=8)
    assert Battle(setup).play().landings[0].landed_turn is not None
