"""What pricing a design gives back."""

from fractions import Fraction
from math import floor

from msgspec import Struct


class PriceLine(Struct, frozen=True):
    """One line of a price. `working` is its arithmetic, for people."""

    label: str
    mass: float
    points: int
    rule: str
    working: str = ""


class Problem(Struct, frozen=True):
    """One way in which a design breaks a rule."""

    rule: str
    message: str

    def __str__(self) -> str:
        return f"{self.rule}: {self.message}"


class Price(Struct, frozen=True, kw_only=True):
    """A design's cost in FTP, line by line. An illegal design is priced too, as far as it can be."""

    name: str
    lines: tuple[PriceLine, ...]
    problems: tuple[Problem, ...]

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def legal(self) -> bool:
        return not self.problems


class ShipPrice(Price, frozen=True, kw_only=True):
    mass_used: float
    mass_allowed: float
    hull_boxes: int
    troop_spaces: int


def nearest_whole(value: Fraction) -> int:
    """Halves go up, as the rulebooks have it."""
    return floor(value + Fraction(1, 2))


def figure(value: Fraction | int) -> str:
    return f"{float(value):g}"
