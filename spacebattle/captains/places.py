"""Places as complex numbers, which Python subtracts, rotates and measures much faster than pairs.

The real part is the table's y and the imaginary part its x, so that an offset's phase is its clockwise bearing.
"""

from cmath import phase
from collections.abc import Iterable
from typing import TypeVar

from spacebattle.geometry import HEADINGS, POINTS_PER_RADIAN, Located, Point

_Piece = TypeVar("_Piece", bound=Located)

BOWS = tuple(complex(y, x) for x, y in HEADINGS)
"""The unit offset along each course, indexed 0 to 12."""


def place_of(piece: Located) -> complex:
    return complex(piece.y, piece.x)


def point_of(place: complex) -> Point:
    return place.imag, place.real


def off_the_bow(course: int, offset: complex) -> float:
    """How far an offset lies from `course`, in clock points from -6 (port) to 6."""
    return phase(offset / BOWS[course]) * POINTS_PER_RADIAN if offset else 0.0


def turn_toward(course: int, offset: complex, most: int) -> int:
    """The turn, of at most `most` points, that brings the bow nearest to an offset."""
    turn = int(phase(offset / BOWS[course]) * POINTS_PER_RADIAN + 6.5) - 6 if offset else 0
    return most if turn > most else -most if turn < -most else turn


def direction(offset: complex) -> complex:
    """The unit offset that points the same way; course 12 for no offset at all."""
    return offset / abs(offset) if offset else BOWS[12]


def step(offset: complex, length: float) -> complex:
    """An offset cut down to at most `length`."""
    gap = abs(offset)
    return offset if gap <= length else offset * (length / gap)


def nearest(place: complex, pieces: Iterable[_Piece]) -> _Piece | None:
    return min(pieces, key=lambda piece: abs(complex(piece.y, piece.x) - place), default=None)


def centre(places: list[complex]) -> complex:
    return sum(places) / len(places)
