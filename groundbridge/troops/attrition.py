"""Turn a loss counted in SGP into the wounds of named units."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from groundbridge.troops.units import Casualty, Unit, total_sgp


def spread_losses(units: Sequence[Unit], sgp: Fraction | int) -> tuple[Casualty, ...]:
    """Take `sgp` from `units`, each in proportion, to the nearest whole figure or body point.

    What rounding spares one unit is carried to the next. The units with the dearest figures go first, so that the
    cheapest, which go last, can make the total come out close.
    """
    standing = total_sgp(units)
    owed = Fraction(min(sgp, standing))
    losses = {}
    for unit in sorted(units, key=lambda unit: -Fraction(unit.sgp, unit.strength)):
        if owed <= 0 or not standing:
            break
        casualty = unit.losing(floor(unit.strength * owed / standing + Fraction(1, 2)))
        standing -= unit.sgp
        if casualty.men_lost or casualty.body_hits:
            losses[unit.id] = casualty
            hurt = unit.after(casualty)
            owed -= unit.sgp - (hurt.sgp if hurt else 0)
    return tuple(losses[unit.id] for unit in units if unit.id in losses)
