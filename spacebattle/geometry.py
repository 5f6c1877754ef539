"""Distances, bearings and flight on the table (FT2, FT3).

Lengths are inches. Course 12 runs along +y and course 3 along +x. Bearings are clock points, so 30 degrees is 1.
"""

from math import atan2, cos, hypot, pi, sin
from typing import Protocol

from msgspec import Struct

Point = tuple[float, float]

TOLERANCE = 1e-6
"""Slack for rounding, so that a range on a band limit takes the nearer band and an arc line is in both arcs."""

_ALMOST_ONE = 1 - TOLERANCE

POINTS_PER_RADIAN = 6 / pi
HEADINGS: tuple[Point, ...] = tuple((round(sin(c * pi / 6), 12), round(cos(c * pi / 6), 12)) for c in range(13))
"""The unit vector of each course, indexed 0 to 12."""


class Located(Protocol):
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...


class Arcs(Struct, frozen=True):
    """An edition's equal firing arcs, clockwise from the one centred on the bow.

    >>> FOUR_ARCS.at(3), FOUR_ARCS.at(-1.5)
    (('S',), ('P', 'F'))
    """

    names: tuple[str, ...]

    def at(self, points_off: float) -> tuple[str, ...]:
        """The arc that holds a bearing off the bow, or both arcs on a line."""
        count = len(self.names)
        place = (points_off * count / 12 + 0.5) % count
        if TOLERANCE < place % 1 < _ALMOST_ONE:
            return (self.names[int(place)],)
        line = int(place + 0.5)
        return self.names[(line - 1) % count], self.names[line % count]


FOUR_ARCS = Arcs(("F", "S", "A", "P"))


def clock(course: int) -> int:
    """A course brought into 1 to 12."""
    return (course - 1) % 12 + 1


def distance(a: Located, b: Located) -> float:
    return hypot(b.x - a.x, b.y - a.y)


def is_within(a: Located, b: Located, reach: float) -> bool:
    return hypot(b.x - a.x, b.y - a.y) <= reach + TOLERANCE


def points_off(course: float, dx: float, dy: float) -> float:
    """How far an offset lies from `course`, from -6 (port) to 6 (starboard). No offset at all is dead ahead."""
    if not dx and not dy:
        return 0.0
    return (atan2(dx, dy) * POINTS_PER_RADIAN - course + 6) % 12 - 6


def course_toward(dx: float, dy: float) -> int:
    """The course nearest to the direction of an offset."""
    return clock(int((atan2(dx, dy) * POINTS_PER_RADIAN + 12.5) // 1))


def ahead(x: float, y: float, course: int, length: float) -> Point:
    dx, dy = HEADINGS[course]
    return x + dx * length, y + dy * length


def toward(start: Point, goal: Point, reach: float, *, stop_short: float = 0) -> Point:
    """Where a straight move of at most `reach` ends, if it heads for `goal` and stops `stop_short` of it."""
    dx, dy = goal[0] - start[0], goal[1] - start[1]
    gap = hypot(dx, dy)
    if gap <= stop_short:
        return start
    share = min(reach, gap - stop_short) / gap
    return start[0] + dx * share, start[1] + dy * share


def fly(x: float, y: float, course: int, velocity: int, turn: int) -> tuple[Point, Point, int]:
    """The midpoint, end point and final course of a move at the new `velocity` (FT2.2). Port turns are negative.

    >>> fly(0, 0, 3, 10, -3)[2]
    12
    """
    first_leg = velocity // 2
    dx, dy = HEADINGS[(course + int(turn / 2)) % 12]
    mid_x, mid_y = x + dx * first_leg, y + dy * first_leg
    course = (course + turn - 1) % 12 + 1
    dx, dy = HEADINGS[course]
    second_leg = velocity - first_leg
    return (mid_x, mid_y), (mid_x + dx * second_leg, mid_y + dy * second_leg), course


def fly_missile(x: float, y: float, course: int, length: float, turn: int) -> tuple[Point, Point, int]:
    """As `fly`, for a missile, which makes its whole turn at the midpoint (FT6.3)."""
    middle = ahead(x, y, course, length / 2)
    course = clock(course + turn)
    return middle, ahead(*middle, course, length / 2), course


def gap_to_segment(point: Point, start: Point, end: Point) -> float:
    """The least distance from `point` to the straight line between two others."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    px, py = point[0] - start[0], point[1] - start[1]
    squared = dx * dx + dy * dy
    along = min(1.0, max(0.0, (px * dx + py * dy) / squared)) if squared else 0.0
    return hypot(px - dx * along, py - dy * along)


def gap_to_path(point: Point, path: tuple[Point, ...]) -> float:
    return min(gap_to_segment(point, start, end) for start, end in zip(path, path[1:] or path, strict=False))
