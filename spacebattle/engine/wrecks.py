"""Two optional rules of FT5.2, as modules: crews that surrender, and wrecks that explode."""

from spacebattle.effects import SUM_OF_DICE
from spacebattle.engine import harm
from spacebattle.engine.edition import Insert, Module, Phase
from spacebattle.engine.table import Table
from spacebattle.events import ShipLost, ShipReport, SystemsChecked
from spacebattle.geometry import ahead, gap_to_path
from spacebattle.ruleset import Ruleset

_DEBRIS_WIDTH = {"escort": 2, "cruiser": 4, "capital": 6, "supership": 6}
_VELOCITY_PER_DIE = 6


def _test_crew(table: Table, check: SystemsChecked) -> None:
    """The enemy always accepts. A hidden ship has nobody to surrender to, and a base falls only with its zone."""
    ship = table.ships[check.ship]
    if check.cause != "threshold" or ship.presence != "seen" or ship.is_base:
        return
    face = table.dice.roll()
    if face < check.number:
        table.log(ShipReport(table.turn, "FT5.2", (face,), ship.id, "held-out", seen_by=harm.witness(ship)))
        return
    table.log(ShipReport(table.turn, "FT5.2", (face,), ship.id, "surrendered"))
    harm.capture(table, ship, "FT5.2")


def _test_wreck(table: Table, loss: ShipLost) -> None:
    ship = table.ships[loss.ship]
    if not loss.overkill or ship.is_base or loss.seen_by:
        return
    face = table.dice.roll()
    explodes = face <= loss.overkill
    table.log(ShipReport(table.turn, "FT5.2", (face,), ship.id, "exploded" if explodes else "broke-up"))
    if explodes:
        radius = _DEBRIS_WIDTH[ship.sheet.band] / 2
        table.place_marker("debris", x=ship.x, y=ship.y, course=ship.course, velocity=ship.velocity, radius=radius)


def _fly_through_debris(table: Table) -> None:
    for cloud in table.markers("debris"):
        if cloud.placed_turn == table.turn:
            continue
        centre = ahead(cloud.x, cloud.y, cloud.course, cloud.velocity)
        table.remove_marker(cloud)
        for ship in table.in_harms_way():
            dice = ship.velocity // _VELOCITY_PER_DIE
            if dice and ship.path and gap_to_path(centre, ship.path) < cloud.radius:
                harm.blast(table, "FT5.2", cloud.id, "debris", ship, SUM_OF_DICE.roll(table.dice, dice, 0))


SURRENDER = Module(name="surrender", listeners=((SystemsChecked, _test_crew),))
DEBRIS = Module(
    name="debris",
    phases=(Insert(Phase("debris", _fly_through_debris), after="move-ships"),),
    listeners=((ShipLost, _test_wreck),),
)


def chosen_by(rules: Ruleset) -> list[Module]:
    return [SURRENDER] * rules.ships_surrender + [DEBRIS] * rules.wreck_debris
