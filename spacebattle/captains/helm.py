"""Choosing a manoeuvre to fight: the order that gives the best exchange of fire over this move and the next."""

from cmath import phase
from math import floor

from spacebattle.captains.firepower import RANGES, SECTORS, SECTORS_PER_RADIAN, Armament, Firepower
from spacebattle.captains.hazards import Hazard, is_hidden, risk_of
from spacebattle.captains.manoeuvres import Handling, Manoeuvre, follow_ups, shortlist
from spacebattle.captains.plot import Track

_ENEMIES_WEIGHED = 4
_ASTERN = SECTORS // 2
_ORDERS_FOLLOWED_UP = 2
_NEXT_TURN = 0.4
"""What next turn's exchange with the prey counts for beside this one's."""
_PULL = 0.015
"""What an inch beyond its best range costs, as a share of the ship's full damage to its prey."""
_OTHER_TARGETS = 0.7
"""What damage to any ship but the prey counts for."""

_Foe = tuple[complex, Firepower, float, Firepower, int]
"""An enemy's place, our firepower against it, its worth, its firepower against us, and its bow's sector."""


class Engagement:
    """One ship's part in the fight: its guns, its prey, and the enemies near enough to matter."""

    __slots__ = ("_best_range", "_fear", "_later", "_now", "_pull", "_rocks")

    def __init__(
        self, place: complex, armament: Armament, screens: int, fear: float, prey: Track, tracks: list[Track]
    ) -> None:
        """`fear` is what a point of damage to the ship costs, on the scale of a track's worth."""
        if len(tracks) > _ENEMIES_WEIGHED:
            tracks = sorted(tracks, key=lambda track: abs(track.place - place) - track.armament.strength)
        ours = armament.against
        their_bow = 2 * prey.course - _ASTERN
        self._now = [(prey.place, ours[prey.screens], prey.worth, prey.armament.against[screens], their_bow)]
        for track in tracks:
            if track is not prey:
                worth, theirs = track.worth * _OTHER_TARGETS, track.armament.against[screens]
                self._now.append((track.place, ours[track.screens], worth, theirs, 2 * track.course - _ASTERN))
                if len(self._now) == _ENEMIES_WEIGHED:
                    break
        self._later = [(prey.later, *self._now[0][1:4], 2 * prey.later_course - _ASTERN)]
        self._fear = fear
        self._best_range = armament.best_range
        self._pull = _PULL * armament.strength * prey.worth
        self._rocks: list[Hazard] = []

    def mind_cover(self, hazards: list[Hazard]) -> None:
        self._rocks = [hazard for hazard in hazards if hazard.kind == "asteroid"]

    def best_manoeuvre(
        self, place: complex, course: int, velocity: int, handling: Handling, spins: bool, hazards: list[Hazard]
    ) -> Manoeuvre:
        orders = shortlist(handling, course, velocity, spins)
        scores = self._scores(place, orders, self._now)
        if hazards:
            for index, order in enumerate(orders):
                scores[index] -= risk_of(hazards, place, course, order, handling.thrust)
        if self._rocks:
            for index, order in enumerate(orders):
                if is_hidden(self._rocks, place + order.offset, self._now[0][0]):
                    scores[index] -= self._pull / _PULL
        ranked = sorted(range(len(orders)), key=scores.__getitem__, reverse=True)
        best, best_score = orders[ranked[0]], float("-inf")
        for index in ranked[:_ORDERS_FOLLOWED_UP]:
            order = orders[index]
            then = self._scores(place + order.offset, follow_ups(handling, order.course, order.velocity), self._later)
            score = scores[index] + _NEXT_TURN * max(then)
            if score > best_score:
                best, best_score = order, score
        return best

    def _scores(self, start: complex, orders: tuple[Manoeuvre, ...], foes: list[_Foe]) -> list[float]:
        """For each order, the best damage that the ship could do, less what it would take and its lag behind its prey.

        This loop is most of a captain's time, so it calls nothing of ours.
        """
        fear, pull, best_range, prey = self._fear, self._pull, self._best_range, foes[0][0]
        scores = []
        for _, _, offset, course, _ in orders:
            place, bow = start + offset, 2 * course
            given = taken = 0.0
            for foe, ours, worth, theirs, their_bow in foes:
                line = foe - place
                inches = floor(abs(line))
                if inches < RANGES:
                    sector = floor(phase(line) * SECTORS_PER_RADIAN)
                    damage = ours[sector - bow][inches] * worth
                    if damage > given:
                        given = damage
                    taken += theirs[sector - their_bow][inches]
            lag = abs(prey - place) - best_range
            scores.append(given - fear * taken - (pull * lag if lag > 0 else 0.0))
        return scores
