"""Ground orders that end before they are tried."""

from campaign.strategy.events import FleetMoved
from campaign.strategy.orders import CallOff, Land, Move, Rescue, replaces
from campaign.strategy.reports import turn_report
from campaign.strategy.state.forces import Prisoner
from spacebattle.results.result import BattleResult
from tests.campaign.strategy.game import SQUAD, Game, marked


def test_c10_calling_off_one_shared_landing_leaves_all_the_troops_to_the_other():
    game = Game()
    fleet = game.fleet("red", "alder", "Transport", name="Van", troops=[SQUAD] * 2)
    game.play(
        red=[Move(fleet=fleet.id, to="dune"), *(Land(fleet=fleet.id, zone=f"dune-{z}") for z in ("north", "south"))]
    )
    mistaken = CallOff(fleet=fleet.id, order="lift-off", target="dune-north")
    assert game.refusal("red", mistaken) == "Van has no lift-off from North on Dune from an earlier turn"
    game.play(red=[CallOff(fleet=fleet.id, order="land", target="dune-north")])
    assert (game.world.holder("dune-north"), len(game.troops_in("dune-south"))) == (None, 2)


def test_c11_a_rescue_can_be_called_off_and_given_to_another_fleet():
    game = Game()
    game.garrison("blue", "elm-north", SQUAD)
    game.world.prisoners["ace"] = Prisoner(
        id="ace", name="Wedge", kind="ace", faction="red", captor="blue", system="elm", zone="elm-north"
    )
    fleet = game.fleet("red", "alder", "Transport", troops=[SQUAD])
    rescue, call_off = Rescue(prisoner="ace", fleet=fleet.id), CallOff(fleet=fleet.id, order="rescue", target="ace")
    game.play(red=[Move(fleet=fleet.id, to="elm"), rescue])
    other = Rescue(prisoner="ace", fleet="another")
    assert (replaces(rescue, call_off), replaces(other, call_off), replaces(other, rescue)) == (True, False, True)
    game.play(red=[call_off])
    assert (game.now(fleet).system, len(game.now(fleet).troops)) == ("elm", 1)


def test_c5_a_fleet_crippled_in_an_overrun_is_told_that_its_landing_is_off():
    game = Game()
    fleet = game.fleet("red", "alder", "Transport", "Victory", name="Van", troops=[SQUAD])
    (picket,) = game.fleet("blue", "birch", "Corvette").ships
    outcomes = marked(fleet.ships[0], lost=("ftl-1",)), marked(picket, "destroyed")
    game.resolve(
        red=[Move(fleet=fleet.id, to="cedar"), Land(fleet=fleet.id, zone="cedar-north")],
        fight=lambda setup, seed: BattleResult(winner="Red", turns=3, ships=outcomes),
    )
    (decision,) = turn_report(game.view("red"), game.events).decisions
    assert decision.text == "Van gave up its orders for North on Cedar: it could not keep its course."
    assert [moved.halt for moved in game.told("red", FleetMoved)] == ["contact"]
