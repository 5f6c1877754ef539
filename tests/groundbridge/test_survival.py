from groundbridge.troops.survival import stand_in_loads, troop_survival
from spacebattle.results.result import BattleResult, BoardingOutcome, ShipOutcome
from spacebattle.setup import BattleSetup, ShipEntry, Side
from spacebattle.ships.damage import Damage
from spacebattle.ships.designs import ShipDesign
from tabletop.dice import Dice

TRANSPORT = ShipDesign(name="Transport", hull="amphibious", mass=40, thrust=2)
LADEN = ShipEntry(id="a", name="Laden", design=TRANSPORT, troop_load=45, damage=Damage(boxes=1))
SETUP = BattleSetup(
    sides=(Side(name="Red", ships=(LADEN,)), Side(name="Blue", ships=(ShipEntry(id="b", name="B", design=TRANSPORT),)))
)


def after(*ships, boardings=()):
    result = BattleResult(winner=None, ships=ships, boardings=boardings)
    (tally,) = troop_survival(SETUP, stand_in_loads(SETUP), result, Dice(1))
    return tally


def test_x18_only_the_boxes_lost_in_this_battle_cost_troops():
    tally = after(ShipOutcome(id="a", damage=Damage(boxes=5)))
    assert (tally.loads[0].hull_hits, tally.surviving) == (9, {36: 1})  # 2 x 4 boxes x 45 spaces / MASS 40


def test_troops_are_lost_with_a_ship_that_is_destroyed_or_captured():
    tally = after(ShipOutcome(id="a", fate="destroyed")) + after(ShipOutcome(id="a", fate="captured")) + after()
    assert (tally.aboard, tally.loads[0].with_ship, tally.surviving) == (45, 90, {0: 2, 45: 1})


def test_x16_boarding_losses_are_counted():
    fight = BoardingOutcome(turn=1, boarder="b", target="a", captured=False, boarder_sgp_lost=3, target_sgp_lost=7)
    assert after(boardings=(fight,)).loads[0].boarding == 7
