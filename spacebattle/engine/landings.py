"""Landings under fire, by transit boat and assault shuttle (X15, X20)."""

from msgspec.structs import replace

from spacebattle.decisions import ActionOption
from spacebattle.engine import harm
from spacebattle.engine.deployment import zone_named
from spacebattle.engine.edition import ActionRule, Phase
from spacebattle.engine.flight import relocate
from spacebattle.engine.state import Landing, Ship, Squadron
from spacebattle.engine.table import Table
from spacebattle.events import LandingReport
from spacebattle.geometry import course_toward, is_within, toward
from spacebattle.results.result import LandingOutcome
from spacebattle.views import ZONE_RADIUS


def _offer_landing(table: Table, ship: Ship) -> ActionOption | None:
    if not table.landings:
        return None
    waiting = tuple(key for key, one in table.landings.items() if one.entry.ship == ship.id and one.outcome is None)
    return ActionOption("land", waiting, len(waiting)) if waiting else None


def _ordered(table: Table, *, by_shuttle: bool) -> list[tuple[Ship, Landing]]:
    orders = [(ship, table.landings[act.target]) for ship in table.declaring("land") for act in ship.declared("land")]
    return [(ship, landing) for ship, landing in orders if (landing.entry.shuttle is not None) == by_shuttle]


def _leave_ship(table: Table, ship: Ship, landing: Landing, landed_turn: int | None = None) -> None:
    landing.outcome = LandingOutcome(
        id=landing.entry.id,
        left_turn=table.turn,
        ship_boxes=ship.damage.boxes,
        ship_threshold=ship.threshold,
        landed_turn=landed_turn,
    )
    aboard, leaving = ship.marines, landing.entry.marines
    sgp = max(0, aboard.sgp - leaving.sgp)
    ship.marines = replace(aboard, sgp=sgp, armoured_sgp=min(sgp, max(0, aboard.armoured_sgp - leaving.armoured_sgp)))
    table.touch(ship)


def _fly_shuttles(table: Table) -> None:
    for ship, landing in _ordered(table, by_shuttle=True):
        _leave_ship(table, ship, landing)
        entry = landing.entry
        shuttle = Squadron(
            id=entry.id,
            side=ship.side,
            name="Assault shuttle",
            options=("shuttle",),
            fighters=max(1, entry.shuttle_hits),
            endurance=1,
            x=ship.x,
            y=ship.y,
        )
        table.add_squadron(shuttle)
        table.log(LandingReport(table.turn, "X15", (), ship.id, "", "shuttle-left"))
    for shuttle in table.flying():
        if shuttle.is_shuttle:
            zone = zone_named(table, table.landings[shuttle.id].entry.zone)
            x, y = toward(shuttle.place, (zone.x, zone.y), table.fighter_type(shuttle).speed)
            relocate(table, shuttle, x, y, course_toward(zone.x - shuttle.x, zone.y - shuttle.y))


def _is_closed_to_boats(table: Table, side: str, zone: str) -> bool:
    """An enemy base stands in the zone, or an enemy squadron that can fight is based in it or assigned to it."""
    enemy = table.enemy[side]
    if any(ship.zone == zone for ship in table.afloat[enemy]):
        return True
    return any(
        squadron.covers == zone or (squadron.home is not None and table.ships[squadron.home].zone == zone)
        for squadron in table.squadrons.values()
        if squadron.side == enemy and squadron.can_fight
    )


def _touch_down(table: Table) -> None:
    for ship, landing in _ordered(table, by_shuttle=False):
        zone = zone_named(table, landing.entry.zone)
        if not is_within(ship, zone, ZONE_RADIUS):
            table.log(LandingReport(table.turn, "X20", (), ship.id, zone.name, "out-of-reach", seen_by=ship.side))
        elif _is_closed_to_boats(table, ship.side, zone.name):
            table.log(LandingReport(table.turn, "X20", (), ship.id, zone.name, "boats-turned-back"))
        else:
            _leave_ship(table, ship, landing, table.turn)
            table.log(LandingReport(table.turn, "X20", (), ship.id, zone.name, "boats-landed"))
    for shuttle in table.flying():
        if not shuttle.is_shuttle:
            continue
        landing = table.landings[shuttle.id]
        if landing.outcome and is_within(shuttle, zone_named(table, landing.entry.zone), 0):
            landing.outcome = replace(landing.outcome, landed_turn=table.turn)
            harm.remove_squadron(table, shuttle)
            table.log(LandingReport(table.turn, "X15", (), landing.entry.ship, landing.entry.zone, "shuttle-landed"))


LAND = ActionRule("land", (), _offer_landing)
FLY_SHUTTLES = Phase("fly-shuttles", _fly_shuttles, needs=("landings",))
TOUCH_DOWN = Phase("touch-down", _touch_down, needs=("landings",))
