"""A computer captain's helm under vector movement (FB3)."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist, hypot, sqrt
from typing import NamedTuple

from spacebattle.decisions import Burn, OrderOptions, ShipOrder
from spacebattle.editions import rulebook_for
from spacebattle.editions.fleetbook.salvoes import LAUNCHERS, MEAN_SALVO, salvoes_left
from spacebattle.editions.fleetbook.tables import SIX_ARCS
from spacebattle.geometry import Point, distance, points_off
from spacebattle.movement import coast, drift, plot
from spacebattle.views import Contact, ShipView, SideView

_FIGHTING_RANGE = 9.0
_SAFE_RANGE = 36.0
_GUN_RANGE = 36.0
_OVER_THE_ZONE = 2.0
_WORTH_OF_BEARING = 8.0
"""How many inches a turn off its wanted velocity a ship will go, to turn its best arc on its prey."""


class _Choice(NamedTuple):
    """An order, with what it adds to a ship's drift and how it leaves the ship facing."""

    burns: tuple[Burn, ...]
    dx: float
    dy: float
    facing: int


class _AtRest(NamedTuple):
    course: int
    x: float = 0
    y: float = 0
    velocity: int = 0
    heading: float = 0


def guns_by_arc(view: SideView, ship: ShipView) -> dict[str, float]:
    """A ship's mean damage at close range in each of its own arcs."""
    weapons = rulebook_for(view.rules, view.scenario).weapons
    guns = dict.fromkeys(SIX_ARCS.names, 0.0)
    for mount in ship.sheet.mounts:
        weapon = weapons.get(mount.type)
        if ship.damage.is_out(mount.id):
            continue
        if weapon and weapon.against == "ship":
            damage = weapon.expected(0) or 1
        elif mount.type in LAUNCHERS and salvoes_left(ship.sheet, ship.damage, mount):
            damage = MEAN_SALVO
        else:
            continue
        for arc in mount.arcs or SIX_ARCS.names:
            guns[arc] += damage
    return guns


def steer(view: SideView, ship: ShipView, options: OrderOptions) -> ShipOrder:
    """Take up the velocity that would bring the ship to rest at its station, and keep its guns on its prey."""
    guns = guns_by_arc(view, ship)
    best_guns = max(guns.values())
    prey = min((c for c in view.contacts.values() if c.zone is None), key=lambda c: _effort(ship, c), default=None)
    wanted_x, wanted_y = _wanted_velocity(view, ship, prey, is_armed=best_guns > 0)

    (drift_x, drift_y), (end_x, end_y) = drift(ship), coast(ship)
    prey_x, prey_y = coast(prey) if prey else (end_x, end_y)
    is_engaged = prey is not None and best_guns > 0 and dist((end_x, end_y), (prey_x, prey_y)) <= _GUN_RANGE

    def cost(choice: _Choice) -> float:
        _, dx, dy, facing = choice
        error = hypot(drift_x + dx - wanted_x, drift_y + dy - wanted_y)
        if not is_engaged:
            return error
        arc = SIX_ARCS.at(points_off(facing, prey_x - end_x - dx, prey_y - end_y - dy))[0]
        return error - _WORTH_OF_BEARING * guns[arc] / best_guns

    return ShipOrder(ship.id, burns=min(_choices(options.thrust, options.thrusters or 0, ship.course), key=cost).burns)


def _effort(ship: ShipView, contact: Contact) -> float:
    return distance(ship, contact) + (contact.hull_left or 10) / 2


def _errand(view: SideView, ship: ShipView, prey: Contact | None) -> Point | None:
    """The zone that the ship has troops to land in, or a base to bombard."""
    if view.planet is None:
        return None
    zones = [landing.zone for landing in view.landings if landing.ship == ship.id]
    if any(ship.damage.spent.count(gun.id) < gun.shots for gun in ship.sheet.working("ortillery", ship.damage)):
        held = [contact.zone for contact in view.contacts.values() if contact.zone]
        zones += [zone for zone in view.doctrine.bombard if zone in held] or ([] if prey else held)
    return next(((zone.x, zone.y) for name in zones for zone in view.planet.zones if zone.name == name), None)


def _wanted_velocity(view: SideView, ship: ShipView, prey: Contact | None, *, is_armed: bool) -> Point:
    if errand := _errand(view, ship, prey):
        goal, pace, stand_off = errand, (0.0, 0.0), _OVER_THE_ZONE
    elif prey:
        hangs_back = not is_armed or (ship.troop_load > 0 and ship.sheet.hull != "warship")
        dx, dy = drift(prey)
        goal, pace, stand_off = (prey.x, prey.y), (dx / 2, dy / 2), _SAFE_RANGE if hangs_back else _FIGHTING_RANGE
    else:
        return 0.0, 0.0
    gap = dist((ship.x, ship.y), goal)
    to_go = gap - stand_off
    closing = min(abs(to_go), sqrt(max(1, ship.thrust) * abs(to_go))) * (1 if to_go > 0 else -1) / max(gap, 1)
    return pace[0] + (goal[0] - ship.x) * closing, pace[1] + (goal[1] - ship.y) * closing


@lru_cache(maxsize=2048)
def _choices(thrust: int, thrusters: int, facing: int) -> tuple[_Choice, ...]:
    at_rest = _AtRest(facing)
    plots = {burns: plot(at_rest, ShipOrder("", burns=burns)) for burns in _burns(thrust, thrusters)}
    return tuple(_Choice(burns, *move.path[-1], move.course) for burns, move in plots.items())


def _burns(thrust: int, thrusters: int) -> Iterator[tuple[Burn, ...]]:
    """Each rotation, with the main drive before or after it, or with a push."""
    drives = [(Burn("MD", points),) for points in dict.fromkeys((thrust // 2, thrust)) if points]
    for turn in (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6) if thrusters else (0,):
        rotation = ShipOrder("", turn).as_burns()
        spare = thrusters - len(rotation)
        pushes = [(Burn("PR", spare),), (Burn("PP", spare),), (Burn("PS", spare),)] if spare else []
        yield rotation
        yield from (rotation + then for then in drives + pushes)
        yield from (first + rotation for first in drives)
