"""How the computer steers in the blockade run: the Falcon's dash, the chase, and a shuttle's rendezvous."""

from collections.abc import Callable, Iterator
from functools import cache
from math import inf

from spacebattle.captains.places import BOWS, place_of, point_of
from spacebattle.decisions import Action, OrderOptions, ShipOrder
from spacebattle.geometry import clock, fly
from spacebattle.scenarios.hoth import board, tractors
from spacebattle.scenarios.hoth.decisions import BREAK_LOCK
from spacebattle.scenarios.hoth.ending import GRAPPLE_REACH
from spacebattle.views import Contact, ShipView, SideView

Score = Callable[[complex, int, int], float]
"""The cost of ending a move at a place, on a course and at a velocity."""

_TRACTOR_DREAD = 2.5
"""Inches of progress that the Falcon gives up to keep an inch further from a tractor beam."""
_A_TURN_SOONER = 0.4


@cache
def _leg(course: int, velocity: int, turn: int) -> complex:
    x, y = fly(0, 0, course, velocity, turn)[1]
    return complex(y, x)


def _outcomes(ship: ShipView, options: OrderOptions) -> Iterator[tuple[int, int, complex]]:
    place = place_of(ship)
    for turn in range(-options.most_turn, options.most_turn + 1):
        spare = options.thrust - abs(turn)
        for accelerate in range(-min(spare, ship.velocity), spare + 1):
            if options.refusal(turn, accelerate) is None:
                yield turn, accelerate, place + _leg(ship.course, ship.velocity + accelerate, turn)


def _cheapest(ship: ShipView, options: OrderOptions, cost: Score) -> ShipOrder:
    turn, accelerate, _ = min(
        _outcomes(ship, options),
        key=lambda move: cost(move[2], clock(ship.course + move[0]), ship.velocity + move[1]),
    )
    return ShipOrder(ship.id, turn, accelerate)


def coasted(ship: ShipView | Contact, turns: int = 1) -> complex:
    return place_of(ship) + BOWS[ship.course] * ship.velocity * turns


def falcon_after(falcon: ShipView | Contact, turns: int = 1) -> complex:
    """Where the Falcon will be if it puts all its thrust into speed."""
    thrust = 0 if _is_held(falcon) else falcon.thrust or 0
    return coasted(falcon, turns) + BOWS[falcon.course] * thrust * turns * (turns + 1) / 2


def _is_held(falcon: ShipView | Contact) -> bool:
    return falcon.velocity == 0


def has_working(ship: ShipView | Contact, system_type: str) -> bool:
    return bool(ship.sheet and ship.damage is not None and ship.sheet.working(system_type, ship.damage))


def run_for_it(view: SideView, falcon: ShipView, options: OrderOptions) -> ShipOrder:
    """Make for the west edge, wide of tractor beams and never where a shuttle expects it."""
    if any(action.name == BREAK_LOCK for action in options.actions):
        return ShipOrder(falcon.id, actions=(Action(BREAK_LOCK, amount=board.WEST),))
    beams = [coasted(ship) for ship in view.contacts.values() if has_working(ship, "tractor-beam")]
    is_stalked = any(has_working(ship, "grapple") for ship in view.contacts.values())

    def cost(place: complex, course: int, velocity: int) -> float:
        x, _ = point_of(place)
        to_go = max(0.0, x - board.JUMP_ZONE)
        next_turn = point_of(BOWS[course])[0] * velocity
        danger = sum(max(0.0, tractors.RANGE + 3 - abs(place - beam)) for beam in beams)
        is_predictable = is_stalked and (course, velocity) == (falcon.course, falcon.velocity)
        return to_go + 10 * (to_go > 0) + next_turn / 2 + _TRACTOR_DREAD * danger + 10 * is_predictable

    return _cheapest(falcon, options, cost)


def shadow(ship: ShipView, options: OrderOptions, falcon: ShipView | Contact) -> ShipOrder:
    """End near the Falcon, and placed to do so again."""
    now, later = falcon_after(falcon), falcon_after(falcon, 2)

    def cost(place: complex, course: int, velocity: int) -> float:
        return max(3.0, abs(place - now)) + abs(place + BOWS[course] * velocity - later)

    return _cheapest(ship, options, cost)


def come_alongside(shuttle: ShipView, options: OrderOptions, falcon: Contact) -> ShipOrder:
    """Match a coasting Falcon's place, course and velocity, in one move, two or three (F12)."""
    goals = [coasted(falcon, turns) for turns in (1, 2, 3)]
    thrust, most_turn = options.thrust, options.most_turn

    def points_to(course: int, wanted: int) -> int:
        return (wanted - course + 6) % 12 - 6

    def miss_in_one(place: complex, course: int, velocity: int, goal: complex) -> float:
        turn = points_to(course, falcon.course)
        if abs(turn) > most_turn:
            return inf
        thrust_short = max(0, abs(turn) + abs(falcon.velocity - velocity) - thrust)
        miss = abs(place + _leg(course, falcon.velocity, turn) - goal)
        return max(0.0, miss - GRAPPLE_REACH) + 3 * thrust_short

    def misses_in_two(place: complex, course: int, velocity: int) -> Iterator[float]:
        for turn in range(-most_turn, most_turn + 1):
            between, spare = clock(course + turn), thrust - abs(turn)
            last_leg = _leg(between, falcon.velocity, points_to(between, falcon.course))
            wanted = int(((goals[2] - last_leg - place) / (_leg(course, 2, turn) / 2)).real + 0.5)
            speed = max(0, velocity - spare, min(wanted, velocity + spare))
            yield miss_in_one(place + _leg(course, speed, turn), between, speed, goals[2])

    def cost(place: complex, course: int, velocity: int) -> float:
        if (course, velocity) == (falcon.course, falcon.velocity) and abs(place - goals[0]) <= GRAPPLE_REACH:
            return -1.0
        in_three = min(misses_in_two(place, course, velocity)) + _A_TURN_SOONER
        off_course = abs(points_to(course, falcon.course))
        return min(miss_in_one(place, course, velocity, goals[1]), in_three, 1000.0 + off_course)

    return _cheapest(shuttle, options, cost)
