"""Which battles are played, and what conceding one costs."""

from itertools import permutations

import pytest
from msgspec.structs import replace

from campaign.strategy import events, turn
from campaign.strategy.orders import GroundAttack, Land
from campaign.strategy.unplayed import concede_ground_battle, concede_space_battle, roll_ground_battle
from campaign.strategy.world import digest
from groundbridge.quick import quick_result
from groundbridge.result import GroundResult, sgp_lost
from groundbridge.settings import GroundRules
from groundbridge.sway import attackers_sway, game_on_the_table, swayed_result
from tabletop.dice import Dice
from tests.campaign.strategy.game import SQUAD, Game

RULES = {"walkovers": True, "critical_engagements": True, "ground": GroundRules()}


def meeting(red, blue, **rules):
    game = Game(**RULES | rules)
    game.fleet("red", "cedar", *red)
    game.fleet("blue", "cedar", *blue)
    game.resolve()
    return game


def landing(game, zone, squads):
    fleets = [game.fleet("red", zone.split("-")[0], "Transport", troops=[SQUAD]) for _ in range(squads)]
    return [Land(fleet=fleet.id, zone=zone) for fleet in fleets]


def invasion(north, south, **rules):
    """Red lands on both zones of Cedar. Each is given as the attacker's squads and the defender's."""
    game, landings = Game(**RULES | rules), []
    for zone, (attackers, defenders) in {"cedar-north": north, "cedar-south": south}.items():
        game.garrison("blue", zone, *[SQUAD] * defenders)
        landings += landing(game, zone, attackers)
    game.resolve(red=landings)
    return game


@pytest.mark.parametrize(
    ("red", "blue", "walkover"),
    [
        (["Corvette"], ["Transport"], True),
        (["Victory", "Victory"], ["Corvette"], True),
        (["Cruiser"] * 3, ["Cruiser"], False),
        (["Corvette"], ["Corvette", "Transport", "Transport", "Transport"], False),
    ],
)
def test_c31_a_space_walkover_goes_by_armed_strength(red, blue, walkover):
    game = meeting(red, blue)
    assert game.battle.needs_players != walkover
    assert [one.walkover for one in game.told("blue", events.BattleOpened)] == [walkover]
    assert meeting(red, blue, walkovers=False).battle.needs_players


def test_c31_ground_walkovers_wait_for_nothing_and_lopsided_games_stay():
    assert [one.walkover for one in invasion((8, 1), (1, 5)).battles] == [True, True]
    assert invasion((9, 3), (1, 5)).battle.needs_players
    plain = invasion((8, 1), (4, 4), walkovers=False, critical_engagements=False)
    assert [one.needs_players for one in plain.battles] == [True, True]


def test_c31_the_best_game_is_played_and_sways_the_other_zone():
    game = invasion((9, 3), (5, 5))
    critical = game.battle
    assert (critical.zone, critical.battle.sways) == ("cedar-south", ("North",))
    assert [one.hangs_on for one in game.told("blue", events.BattleOpened)] == ["cedar-south", None]
    game.result(GroundResult(winner="defender", margin="decisive"))
    other = game.battle
    assert (other.zone, other.needs_players) == ("cedar-north", False)
    assert other.sway < -50
    game.result(roll_ground_battle(other))
    assert [one.sway for one in game.told("red", events.GroundBattleFought)] == [0, other.sway]
    assert not game.battles
    game.close()


def test_c31_a_sway_follows_the_faction_when_each_attacks_the_other():
    game, marches = Game(**RULES), {}
    for faction, home, target in (("red", "cedar-south", "cedar-north"), ("blue", "cedar-north", "cedar-south")):
        troops = game.garrison(faction, home, *[SQUAD] * 8).troops
        marches[faction] = [GroundAttack(origin=home, zone=target, units=tuple(unit.id for unit in troops[:4]))]
    game.resolve(**marches)
    victor = game.battle.sides[0]
    game.result(concede_ground_battle(game.battle, 1))
    assert (game.battle.sides[1], game.battle.sway) == (victor, -100)


def test_c31_results_give_one_world_in_any_order():
    game, landings = Game(**RULES), []
    for zone in ("birch-north", "birch-south", "cedar-north", "cedar-south"):
        game.garrison("blue", zone, *[SQUAD] * 4)
        landings += landing(game, zone, 4)
    game.resolve(red=landings)
    worlds = set()
    for systems in set(permutations(["birch", "birch", "cedar", "cedar"])):
        world = game.world
        for system in systems:
            (battle,) = (one for one in turn.open_battles(world) if one.system == system)
            result = concede_ground_battle(battle, 1) if battle.needs_players else roll_ground_battle(battle)
            world, _ = turn.apply_result(world, battle.key, result)
        worlds.add(digest(world))
    assert len(worlds) == 1


@pytest.mark.parametrize("squads", [(9, 3), (4, 6)])
def test_c31_the_sway_averages_nothing_between_equal_players(squads):
    battle, dice = invasion(squads, (1, 5)).battle.battle, Dice("equals")
    games = [quick_result(game_on_the_table(battle), dice) for _ in range(400)]
    grades = [(one.winner, one.margin) for one in games]
    sways = {grade: attackers_sway(battle, GroundResult(winner=grade[0], margin=grade[1])) for grade in set(grades)}
    assert abs(sum(map(sways.get, grades)) / len(grades)) < 10
    assert max(sways.values()) > 30 > -30 > min(sways.values())
    assert attackers_sway(battle, quick_result(battle, dice)) == 0


def test_c31_opposite_sways_cancel():
    battle, dice = invasion((5, 5), (1, 5)).battle.battle, Dice("sways")
    wins = [sum(swayed_result(battle, sway, dice).winner == "attacker" for _ in range(400)) for sway in (-100, 0, 100)]
    assert wins == pytest.approx([100, 200, 300], abs=30)


def test_c32_conceding_a_zone_is_never_cheaper_than_the_quick_result():
    game = invasion((6, 5), (1, 5))
    for number in range(20):
        fight = replace(game.battle, seed=str(number))
        for side, (loser, winner) in enumerate(permutations(("attacker", "defender"))):
            conceded, battle = concede_ground_battle(fight, side), fight.battle
            least = max(sgp_lost(battle, roll_ground_battle(fight), loser), battle.force(loser).sgp // 2)
            assert sgp_lost(battle, conceded, loser) >= least
            assert (conceded.zone_winner, sgp_lost(battle, conceded, winner)) == (winner, 0)
    game.result(concede_ground_battle(game.battle, 1))
    assert (game.world.holder("cedar-north"), game.battle.sway) == ("red", 100)


@pytest.mark.parametrize("side", [0, 1])
def test_c32_conceding_in_space_takes_the_losses_deals_none_and_retreats(side):
    game = meeting(["Cruiser", "Cruiser"], ["Cruiser", "Corvette"])
    battle = game.battle
    fought = turn.fight_by_engine(battle.setup, battle.seed)
    conceded = concede_space_battle(battle, side, fought)
    own = {ship.id for ship in battle.setup.sides[side].ships}
    assert set(conceded.ships) == {one for one in fought.ships if one.id in own}
    game.result(conceded)
    game.close()
    (fleet,) = game.world.fleets_by_system()["cedar"]
    assert (fleet.faction, [ship.damage.hits for ship in fleet.ships]) == (battle.sides[1 - side][0], [0, 0])
    assert game.told("red", events.SpaceBattleFought)[0].conceded
