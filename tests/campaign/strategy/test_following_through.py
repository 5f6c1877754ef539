"""Pursuits, waits, raids and limits hold where two of them meet in one turn."""

import pytest

from campaign.strategy.events import BuildStopped, FleetMoved, TroopsHeldUp
from campaign.strategy.orders import Bombard, BuildTroops, Land, Move, Pursue
from groundbridge.troops.units import total_sgp
from spacebattle.results.result import SquadronOutcome
from tests.campaign.strategy.game import SQUAD, Game


def test_c5_a_pursuer_makes_for_where_a_pursuing_quarry_is_going():
    game = Game()
    game.join("Green", navigation=1)
    game.garrison("green", "cedar-north")
    game.garrison("red", "birch-south")
    hunter, quarry = game.fleet("green", "void", "Cruiser"), game.fleet("red", "cedar", "Cruiser")
    prey = game.fleet("blue", "birch", "Cruiser")
    game.resolve(green=[Pursue(fleet=hunter.id, target=quarry.id)], red=[Pursue(fleet=quarry.id, target=prey.id)])
    assert game.now(hunter).system == game.now(quarry).system == "birch"


@pytest.mark.parametrize(("start", "meeting"), [("birch", "birch"), ("alder", "birch")])
def test_c5_fleets_that_pursue_each_other_meet(start, meeting):
    game = Game()
    game.garrison("red", "cedar-north")
    game.world.garrisons.pop("alder-south")
    game.garrison("blue", f"{start}-south")
    red, blue = game.fleet("red", start, "Corvette"), game.fleet("blue", "cedar", "Cruiser")
    game.resolve(red=[Pursue(fleet=red.id, target=blue.id)], blue=[Pursue(fleet=blue.id, target=red.id)])
    assert game.battle.system == meeting


def _waiting_at_cedar():
    game = Game()
    game.fleet("red", "cedar", "Cruiser")
    game.fleet("blue", "cedar", "Cruiser")
    late = game.fleet("red", "birch", "Cruiser")
    game.resolve()
    game.close()
    game.resolve(red=[Move(fleet=late.id, to="dune")])
    game.close()
    return game, late


@pytest.mark.parametrize(("winner", "ends_at"), [("Blue", "cedar"), ("Red", "dune")])
def test_c15_a_fleet_waits_out_the_lock_and_then_meets_whoever_is_left(winner, ends_at):
    game, late = _waiting_at_cedar()
    game.resolve()
    assert (game.now(late).system, game.told("red", FleetMoved)[-1].halt) == ("cedar", "waiting")
    game.space(winner)
    game.close()
    game.resolve()
    assert game.now(late).system == ends_at
    assert game.battle.system == ends_at if winner == "Blue" else not game.now(late).route


def test_c15_a_waiting_fleet_may_go_back_the_way_it_came():
    game, late = _waiting_at_cedar()
    game.resolve(red=[Move(fleet=late.id, to="alder")])
    assert game.now(late).system == "alder"


def test_c1_troops_being_raised_keep_their_room_against_a_landing():
    game = Game()
    fleet = game.fleet("red", "alder", "Transport", troops=[SQUAD] * 5)
    game.play(red=[BuildTroops(zone="alder-north", type=SQUAD, count=15), Land(fleet=fleet.id, zone="alder-north")])
    assert [total_sgp(game.troops_in(zone)) for zone in ("alder-north", "alder-south")] == [3000, 1000]


def test_c1_raised_troops_wait_while_their_zone_is_full():
    game = Game()
    game.resolve(red=[BuildTroops(zone="alder-north", type=SQUAD, count=15)])
    game.garrison("red", "alder-north", SQUAD)
    game.close()
    assert total_sgp(game.troops_in("alder-north")) == 200
    assert [event.cause for event in game.told("red", BuildStopped)] == ["zone-full"]


@pytest.mark.parametrize("endurance", [1, 0])
def test_c10_fighters_raid_each_enemys_bases_or_report_why_not(endurance):
    game = Game()
    game.join("Green")
    game.base("blue", "cedar-north")
    game.base("green", "cedar-south")
    fleet = game.fleet("red", "cedar", "Carrier", squadrons=["TIE"])
    game.resolve(red=[Bombard(fleet=fleet.id, zones=("cedar-south", "cedar-north"), ortillery=False, fighters=True)])
    assert game.battle.sides == (("red",), ("green",))
    game.space("Red", squadrons=(SquadronOutcome(id=fleet.squadrons[0].id, fighters=6, endurance=endurance),))
    assert [battle.sides for battle in game.battles] == [(("red",), ("blue",))] * endurance
    held_up = [(event.zone, event.cause) for event in game.told("red", TroopsHeldUp)]
    assert held_up == [("cedar-north", "no-fighters")] * (1 - endurance)
