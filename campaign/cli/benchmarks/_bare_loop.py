"""The yardstick for the engine's speed: about the least that plain Python can do and still fight a battle.

The line fleet meets its mirror. Each ship turns toward the nearest enemy, moves in two legs, fires its beams
through screens and forces threshold checks. Nothing is planned, checked or logged, and there are no fighters.
"""

from math import atan2, cos, hypot, pi, sin
from random import Random
from typing import NamedTuple


class _Hull(NamedTuple):
    boxes: int
    rows: int
    thrust: int
    screens: int
    battery_dice: tuple[int, ...]


_FRIGATE = _Hull(5, 2, 6, 0, (2, 1))
_DESTROYER = _Hull(7, 2, 6, 0, (2, 2, 1))
_CRUISER = _Hull(16, 3, 4, 1, (3, 2, 2, 2))
_BATTLESHIP = _Hull(24, 4, 4, 2, (3, 3, 3, 3, 2))
_LINE = (_FRIGATE, _FRIGATE, _DESTROYER, _DESTROYER, _CRUISER, _BATTLESHIP)

_POINT = pi / 6
_EAST = [sin(course * _POINT) for course in range(12)]
_NORTH = [cos(course * _POINT) for course in range(12)]
_HITS_BY_SCREENS = ((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1))
_AFT_ARC = 4.5
_LEG = 2.0
_TURN_LIMIT = 30


class _Ship:
    __slots__ = ("batteries", "boxes", "course", "hits", "marked", "most_turn", "row_length", "x", "y")

    def __init__(self, hull: _Hull, x: float, y: float, course: int) -> None:
        self.x, self.y, self.course = x, y, course
        self.boxes, self.marked, self.row_length = hull.boxes, 0, hull.boxes / hull.rows
        self.most_turn = hull.thrust // 2
        self.hits = _HITS_BY_SCREENS[hull.screens]
        self.batteries = list(hull.battery_dice)


def _nearest(ship: _Ship, enemies: list[_Ship]) -> _Ship:
    return min(enemies, key=lambda enemy: (enemy.x - ship.x) ** 2 + (enemy.y - ship.y) ** 2)


def _off_the_bow(ship: _Ship, other: _Ship) -> float:
    return (atan2(other.x - ship.x, other.y - ship.y) / _POINT - ship.course + 6) % 12 - 6


def _move(ship: _Ship, wanted_turn: int) -> None:
    turn = max(-ship.most_turn, min(ship.most_turn, wanted_turn))
    first_pivot = int(turn / 2)
    midway = (ship.course + first_pivot) % 12
    ship.course = (ship.course + turn) % 12
    ship.x += (_EAST[midway] + _EAST[ship.course]) * _LEG
    ship.y += (_NORTH[midway] + _NORTH[ship.course]) * _LEG


def _fire(ship: _Ship, target: _Ship, dice: Random) -> None:
    if abs(_off_the_bow(ship, target)) > _AFT_ARC:
        return
    band = int(hypot(target.x - ship.x, target.y - ship.y) // 12)
    rows_before = int(target.marked / target.row_length)
    hits = target.hits
    target.marked += sum(hits[int(dice.random() * 6)] for battery in ship.batteries for _ in range(battery - band))
    for row in range(rows_before, min(3, int(target.marked / target.row_length))):
        target.batteries = [battery for battery in target.batteries if int(dice.random() * 6) + 1 < 6 - row]


def _afloat(ships: list[_Ship]) -> list[_Ship]:
    return [ship for ship in ships if ship.marked < ship.boxes]


def bare_battle(dice: Random) -> int:
    """Fight one battle and count its ship-turns."""
    south = [_Ship(hull, 4.0 * place, 0.0, 0) for place, hull in enumerate(_LINE)]
    north = [_Ship(hull, 4.0 * place, 48.0, 6) for place, hull in enumerate(_LINE)]
    ship_turns = 0
    for _ in range(_TURN_LIMIT):
        south, north = _afloat(south), _afloat(north)
        if not south or not north:
            break
        pairs = [(ship, north) for ship in south] + [(ship, south) for ship in north]
        ship_turns += len(pairs)
        turns = [int(_off_the_bow(ship, _nearest(ship, enemies)) + 6.5) - 6 for ship, enemies in pairs]
        for (ship, _), turn in zip(pairs, turns, strict=True):
            _move(ship, turn)
        for ship, enemies in pairs:
            if ship.marked < ship.boxes and (targets := _afloat(enemies)):
                _fire(ship, _nearest(ship, targets), dice)
    return ship_turns
