"""The map. West is x = 0 and south is y = 0, so the Falcon runs on course 9."""

from msgspec import Struct

from spacebattle.geometry import TOLERANCE, Point

WIDTH, DEPTH = 72, 48
WEST, EAST = 9, 3
PICKET_GAP = 24
JUMP_ZONE = 3
FLOAT_TO = WIDTH - 12
"""Where the Falcon stands on a new map, which leaves room astern for its pursuers."""
MOST_ENTRY_SPEED = 18


class Area(Struct, frozen=True, forbid_unknown_fields=True):
    """A rectangle, which for an edge of the map is a line."""

    name: str
    west: float
    south: float
    east: float
    north: float

    def nearest(self, x: float, y: float) -> Point:
        return float(min(max(x, self.west), self.east)), float(min(max(y, self.south), self.north))

    def holds(self, x: float, y: float) -> bool:
        return (
            self.west - TOLERANCE <= x <= self.east + TOLERANCE
            and self.south - TOLERANCE <= y <= self.north + TOLERANCE
        )


MAP = Area("the map", 0, 0, WIDTH, DEPTH)
PICKET = Area("the picket zone", 0, 0, WIDTH - PICKET_GAP, DEPTH)
EAST_EDGE = Area("the east edge", WIDTH, 0, WIDTH, DEPTH)
OTHER_EDGES = (
    Area("the west edge", 0, 0, 0, DEPTH),
    Area("the north edge", 0, DEPTH, WIDTH, DEPTH),
    Area("the south edge", 0, 0, WIDTH, 0),
)
