"""The helm orders that a captain weighs under vector movement (FB3), where a ship may face any way as it drifts."""

from collections.abc import Iterator
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from spacebattle.captains.grid import cell_of
from spacebattle.captains.manoeuvres import Manoeuvre
from spacebattle.captains.places import direction
from spacebattle.decisions import Burn, OrderOptions, ShipOrder
from spacebattle.movement import Moving, drift, plot
from spacebattle.views import ShipView

SHORT_RANGE = 9.0
"""Where a ship that only wants to bring its guns to bear comes to rest."""


class _AtRest(NamedTuple):
    course: int
    x: float = 0
    y: float = 0
    velocity: int = 0
    heading: float = 0


def drift_of(ship: Moving) -> complex:
    x, y = drift(ship)
    return complex(y, x)


def vector_manoeuvres(ship: ShipView, options: OrderOptions) -> tuple[Manoeuvre, ...]:
    """The gentlest come first, so that they win a tie."""
    coasting, orders = drift_of(ship), []
    for burns, push, facing in _pushes(options.thrust, options.thrusters or 0, ship.course):
        offset = coasting + push
        orders.append(Manoeuvre(0, 0, offset, facing, int(abs(offset) + 0.5), cell_of(offset), 2 * facing, burns))
    return tuple(orders)


def closing_drift(line: complex, stand_off: float, thrust: int) -> complex:
    """The drift along `line` from which a ship can still come to rest `stand_off` short of its end."""
    to_go = abs(line) - stand_off
    speed = min(abs(to_go), sqrt(max(1, thrust) * abs(to_go)))
    return direction(line) * (speed if to_go > 0 else -speed)


@lru_cache(maxsize=2048)
def _pushes(thrust: int, thrusters: int, facing: int) -> tuple[tuple[tuple[Burn, ...], complex, int], ...]:
    """Each order, with what it adds to a ship's drift and how it leaves the ship facing."""
    plots = {burns: plot(_AtRest(facing), ShipOrder("", burns=burns)) for burns in _burns(thrust, thrusters)}
    return tuple((burns, complex(move.path[-1][1], move.path[-1][0]), move.course) for burns, move in plots.items())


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
