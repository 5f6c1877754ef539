"""What points at a fleet, a bay or a faction stays right when that changes."""

import pytest

from campaign.strategy.edits import SetAlliance
from campaign.strategy.events import Lost
from campaign.strategy.orders import Ally, Merge, Move, Pursue, Split, Strike
from tabletop.errors import InputError
from tests.campaign.strategy.game import Game


@pytest.mark.parametrize("trick", ["merge into a splinter", "leave a decoy"])
def test_c4_a_pursuit_follows_the_greater_part_of_its_quarry(trick):
    game = Game()
    game.garrison("blue", "birch-north")
    hunter = game.fleet("blue", "dune", "Cruiser")
    quarry = game.fleet("red", "birch", "Corvette", "Cruiser")
    leaving = quarry.ships[trick == "leave a decoy"]
    split = Split(fleet=quarry.id, ships=(leaving.id,), name="Other")
    other = split.new_fleet_id(game.view("red"))
    merge = [Merge(fleet=quarry.id, into=other)] if trick == "merge into a splinter" else []
    game.resolve(red=[split, *merge, Move(fleet=other, to="void")], blue=[Pursue(fleet=hunter.id, target=quarry.id)])
    assert game.now(hunter).system == game.battle.system == "void"


@pytest.mark.parametrize("into_the_newcomer", [False, True])
def test_c8_a_merged_fleet_keeps_its_orbit_and_its_way_back_whichever_way_it_is_written(into_the_newcomer):
    game = Game()
    old, new = game.fleet("red", "cedar", "Cruiser"), game.fleet("red", "cedar", "Corvette")
    old.arrived_turn, old.came_from, new.arrived_turn, new.came_from = 1, "void", 4, "birch"
    game.world.turn = 5
    game.play(red=[Merge(fleet=old.id, into=new.id) if into_the_newcomer else Merge(fleet=new.id, into=old.id)])
    (merged,) = game.world.fleets_of("red")
    assert (merged.arrived_turn, merged.came_from) == (1, "void")


def test_c14_a_scan_outlasts_a_change_of_the_fleets_name():
    game = Game()
    game.garrison("blue", "birch-north")
    scout = game.fleet("blue", "birch", "Scout", stance="stand-off")
    fleet = game.fleet("red", "birch", "Corvette", "Cruiser", stance="stand-off")
    split = Split(fleet=fleet.id, ships=(fleet.ships[0].id,), name="Other")
    other = split.new_fleet_id(game.view("red"))
    game.play(red=[split, Merge(fleet=fleet.id, into=other)], blue=[Move(fleet=scout.id, to="dune")])
    (seen,) = game.view("blue").enemies_at("birch")
    assert (seen.id, len(seen.ships)) == (other, 2)


def test_x8_a_strike_follows_a_carrier_that_has_left_its_range():
    game = Game(carriers_launch_strikes=True)
    fleet = game.fleet("red", "birch", "Carrier", squadrons=["X-Wing"])
    game.play(red=[Strike(squadron=fleet.squadrons[0].id, target="alder"), Move(fleet=fleet.id, to="dune")])
    game.play()
    assert [squadron.id for squadron in game.now(fleet).squadrons] == [fleet.squadrons[0].id]
    assert not game.told("red", Lost)


def test_c2_a_faction_that_is_out_makes_no_alliance_by_any_door():
    game = Game()
    game.join("Green")
    game.play()
    assert game.refusal("green", Ally(faction="red")) == "you are out of the campaign"
    assert "dropped out" in game.refusal("red", Ally(faction="green"))
    with pytest.raises(InputError, match="Green is out"):
        game.edit(SetAlliance(faction="red", other="green"))
