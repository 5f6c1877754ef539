"""Several factions fighting for one zone in one turn."""

import pytest

from campaign.strategy.events import Gained, Lost
from campaign.strategy.orders import GroundAttack, Land
from campaign.strategy.setup import building
from groundbridge.result import DownedFighter
from groundbridge.settings import GroundRules
from tests.campaign.strategy.game import HERO, SQUAD, Game

NORTH, SOUTH = "cedar-north", "cedar-south"


def three_powers(*, allied, **settings):
    game = Game(**settings)
    game.join("Green")
    if allied:
        building.ally(game.world, "red", "green")
    game.garrison("blue", NORTH, SQUAD)
    return game


def land_together(game):
    red = game.fleet("red", "cedar", "Victory", troops=[SQUAD, SQUAD], squadrons=["TIE"])
    green = game.fleet("green", "cedar", "Victory", troops=[HERO], squadrons=["TIE ace"])
    game.resolve(red=[Land(fleet=red.id, zone=NORTH)], green=[Land(fleet=green.id, zone=NORTH)])
    return red, green


def test_c11_allies_attack_as_one_side_with_the_support_of_both():
    game = three_powers(allied=True)
    land_together(game)
    force = game.battle.battle.attacker
    assert (game.battle.sides, force.name) == ((("red", "green"), ("blue",)), "Red and Green")
    assert (len(force.units), len(force.ortillery), len(force.strikes)) == (3, 4, 4)


def test_x21_a_cap_on_support_is_for_the_whole_side():
    game = three_powers(allied=True, ground=GroundRules(ortillery_cap=1, strike_cap=3))
    land_together(game)
    force = game.battle.battle.attacker
    assert (len(force.ortillery), len(force.strikes)) == (1, 3)


def test_c11_each_ally_bears_its_own_losses():
    game = three_powers(allied=True)
    red, green = land_together(game)
    cost = {
        "casualties": (red.troops[0].losing(3),),
        "captured": (green.troops[0].id,),
        "downed": DownedFighter(squadron=green.squadrons[0].id, ace="captured"),
    }
    game.ground("defender", attacker=cost)
    assert [unit.strength for unit in game.now(red).troops] == [5, 8]
    assert [game.now(fleet).squadrons[0].fighters for fleet in (red, green)] == [6, 5]
    assert [(one.faction, one.captor) for one in game.world.prisoners.values()] == [("green", "blue")] * 2


@pytest.mark.parametrize(("squads_lost", "holder"), [(0, "red"), (2, "green")])
def test_c11_the_ally_with_most_left_holds_the_zone(squads_lost, holder):
    game = three_powers(allied=True)
    red, green = land_together(game)
    game.ground("attacker", attacker={"casualties": tuple(unit.losing(8) for unit in red.troops[:squads_lost])})
    assert (game.world.holder(NORTH), len(game.now(green).troops)) == (holder, holder == "red")


def test_c11_the_beaten_shelter_in_an_allys_zone_rather_than_surrender():
    game = three_powers(allied=False)
    building.ally(game.world, "blue", "green")
    game.garrison("blue", NORTH, HERO)
    game.garrison("green", SOUTH)
    red = game.fleet("red", "cedar", "Transport", troops=[SQUAD])
    game.resolve(red=[Land(fleet=red.id, zone=NORTH)])
    game.ground("attacker")
    assert ([unit.type.name for unit in game.troops_in(SOUTH)], game.world.prisoners) == ([SQUAD, HERO], {})
    assert [event.cause for event in game.told("blue", Lost) + game.told("green", Gained)] == ["sheltered"] * 2


def two_battles(game):
    """Red lands, and Green, its enemy, marches; Blue's fighters are based in the zone."""
    base = game.base("blue", NORTH, "TIE", "TIE")
    game.garrison("green", SOUTH, SQUAD)
    red = game.fleet("red", "cedar", "Transport", troops=["Imperial assault shuttle"] * 5)
    game.resolve(red=[Land(fleet=red.id, zone=NORTH)], green=[GroundAttack(origin=SOUTH, zone=NORTH)])
    assert game.battle.sides == (("red",), ("blue",))
    return base, [strike.id for strike in game.battle.battle.defender.strikes]


def test_x23_a_second_battle_for_a_zone_has_only_the_strikes_that_the_first_left():
    game = three_powers(allied=False)
    _, strikes = two_battles(game)
    game.ground("defender", defender={"strikes_unused": tuple(strikes[3:])})
    assert game.battle.sides == (("green",), ("blue",))
    assert (len(strikes), [strike.id for strike in game.battle.battle.defender.strikes]) == (4, strikes[3:])


def test_x24_a_fighter_shot_down_ends_air_support_for_a_second_battle_too():
    game = three_powers(allied=False)
    base, strikes = two_battles(game)
    cost = {"strikes_unused": tuple(strikes[1:]), "downed": DownedFighter(squadron=base.squadrons[0].id)}
    game.ground("defender", defender=cost)
    assert game.battle.battle.defender.strikes == ()
