"""Initiative, and the Fleet Book's ways of moving (FB1 to FB3)."""

from spacebattle.decisions import ActionOption
from spacebattle.editions.fleetbook.events import FleetBookReport, Initiative
from spacebattle.engine import harm
from spacebattle.engine.edition import ActionRule, Insert, Module, Phase
from spacebattle.engine.state import Ship
from spacebattle.engine.table import Table

_ROLL = ActionOption("roll", turn_cost=1)


def _roll_initiative(table: Table) -> None:
    while True:
        first, second = table.dice.rolls(2)
        winner = None if first == second else table.sides[second > first]
        table.progress.initiative = winner or ""
        table.log(Initiative(table.turn, "FB1", (first, second), winner))
        if winner:
            return


def winner(table: Table) -> str:
    return table.progress.initiative


def loser(table: Table) -> str:
    return table.enemy[table.progress.initiative]


def most_turn(ship: Ship) -> int:
    """Half the thrust, rounded down; but thrust 1 may turn a point, if it did not last turn."""
    return ship.fit.thrust // 2 or int(ship.fit.thrust == 1 and "turned" not in ship.marks)


def _offer_roll(table: Table, ship: Ship) -> ActionOption | None:
    return _ROLL if ship.heading is None and most_turn(ship) else None


def _finish_manoeuvres(table: Table) -> None:
    for ship in table.all_afloat():
        ship.marks.pop("turned", None)
        if ship.order is None:
            continue
        if rolls := bool(ship.order.actions and ship.declared("roll")):
            ship.rolled = not ship.rolled
            table.log(FleetBookReport(table.turn, "FB2", (), ship.id, "rolled", seen_by=harm.onlooker(ship)))
        if ship.fit.thrust == 1 and (ship.order.turn or rolls):
            ship.marks["turned"] = 1
        table.touch(ship)


def _take_up_vectors(table: Table) -> None:
    """A ship that has just come on the table is travelling the way that it faces."""
    for ship in table.all_afloat():
        if ship.heading is None and not ship.is_base:
            ship.heading = float(ship.course % 12)
            table.touch(ship)


ROLL = ActionRule("roll", ("drive",), _offer_roll)
ROLL_INITIATIVE = Phase("initiative", _roll_initiative)
FINISH_MANOEUVRES = Phase("finish-manoeuvres", _finish_manoeuvres)
VECTORS = Module(name="vector-movement", phases=(Insert(Phase("take-up-vectors", _take_up_vectors), before="orders"),))
