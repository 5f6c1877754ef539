"""Building ships under the crossover: the second edition with X2 to X6, and more systems."""

from fractions import Fraction

from spacebattle.construction.systems import table_of
from spacebattle.editions.ft2 import systems as ft2
from spacebattle.editions.ft2.construction import UNAMENDED, Amendments, construction_under
from spacebattle.editions.ft2.systems import missile, one_arc

SYSTEMS = table_of(
    *ft2.SYSTEMS.values(),
    one_arc("ion-cannon", "Ion cannon", "ION", 4, 20, "X12"),
    missile("missile-captor", "Captor mine missile", "CAP", "X17"),
    missile("missile-probe", "Probe missile", "PRB", "X17", weapon=False),
    missile("missile-hyperspace-probe", "Hyperspace probe", "PRB+", "X17", points=8, weapon=False),
    missile("missile-jamming", "Jamming missile", "JAM", "X17", weapon=False),
    missile("missile-anti-fighter", "Anti-fighter missile", "AFM", "X17"),
    missile("missile-micro", "Micro missiles", "µM", "X17", shots=2),
    missile("missile-micro-anti-fighter", "Anti-fighter micro missiles", "µAF", "X17", shots=2),
)

_DRIVE_CLASSES = (
    (6, "I", Fraction(1, 5)),
    (12, "II", Fraction(1, 4)),
    (24, "III", Fraction(1, 3)),
    (36, "IV", Fraction(1, 2)),
    (66, "V", Fraction(2, 3)),
    (96, "VI", Fraction(1)),
    (116, "VII", Fraction(4, 3)),
    (134, "VIII", Fraction(2)),
    (156, "IX", Fraction(4)),
    (180, "X", Fraction(8)),
    (200, "XI", Fraction(16)),
)


def _drive_class(mass: int) -> tuple[str, Fraction]:
    fitting_classes = (row for row in _DRIVE_CLASSES if mass <= row[0])
    _, numeral, factor = next(fitting_classes, _DRIVE_CLASSES[-1])
    return f"class {numeral}", factor


CONSTRUCTION = construction_under(
    Amendments(
        systems=SYSTEMS,
        drive_rule="X2",
        drive_class=_drive_class,
        most_thrust=12,
        most_mass=200,
        aft_arcs=True,
        capital_systems=frozenset({"nova-cannon", "aa-battery"}),
        merchant_systems=UNAMENDED.merchant_systems | {"fighter-bay"},
    )
)
