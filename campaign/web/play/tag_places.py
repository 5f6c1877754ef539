"""Where the tags of fleets go around a system, so that they hide no other system and no other tag."""

from collections.abc import Iterable
from itertools import count

Point = tuple[int, int]

_PITCH = 27
_NEAR = 220
# The centres of tags, as offsets from their system, best first.
_RIGHT = ((52, -22), (56, 5), (52, -49))
_LEFT = tuple((-x, y) for x, y in _RIGHT)
_FURTHER = ((52, -76), (-52, -76))
# How close a tag's centre may come to another system: beside or above its ring, and beside or below its name.
_BESIDE_RING, _ABOVE, _BESIDE_NAME, _BELOW = 66, 34, 88, 72
_TAG_WIDTH = 60


class TagPlaces:
    """`taken` grows by the centre of each tag that is placed."""

    def __init__(self, places: Iterable[Point], taken: Iterable[Point] = ()) -> None:
        self._places = list(places)
        self.taken = list(taken)

    def claim(self, place: Point, *, on_left: bool = False) -> Point:
        """The best free spot at a system. Where none is clear, a tag may hide a system but never another tag."""
        offsets = (*_LEFT, *_RIGHT, *_FURTHER) if on_left else (*_RIGHT, *_LEFT, *_FURTHER)
        others = [other for other in self._places if abs(other[0] - place[0]) < _NEAR and other != place]
        free = [spot for x, y in offsets if self._is_free(spot := (place[0] + x, place[1] + y))]
        column = ((place[0] + 52, y) for y in count(place[1] - 76, -_PITCH))
        spot = min(free, key=lambda one: _hides(one, others)) if free else next(filter(self._is_free, column))
        self.taken.append(spot)
        return spot

    def _is_free(self, spot: Point) -> bool:
        return not any(abs(spot[0] - x) < _TAG_WIDTH and abs(spot[1] - y) < _PITCH for x, y in self.taken)


def _hides(spot: Point, systems: list[Point]) -> bool:
    offsets = ((abs(spot[0] - x), spot[1] - y) for x, y in systems)
    return any(-_ABOVE < dy < _BELOW and dx < (_BESIDE_NAME if dy > _PITCH else _BESIDE_RING) for dx, dy in offsets)
