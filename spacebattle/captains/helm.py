"""Choosing a manoeuvre to fight: the order that gives the best exchange of fire over this move and the next."""

from spacebattle.captains.firepower import SECTORS, Armament, Firepower
from spacebattle.captains.grid import SIGHTLINES, cell_of
from spacebattle.captains.hazards import Hazard, is_hidden, risk_of
from spacebattle.captains.manoeuvres import Handling, Manoeuvre, follow_ups, shortlist
from spacebattle.captains.plot import Track

_OTHER_ENEMIES_WEIGHED = 3
_ORDERS_FOLLOWED_UP = 2
_NEXT_TURN = 0.4
"""What next turn's exchange with the prey counts for beside this turn's."""
_PULL = 0.015
"""What an inch beyond its best range costs, as a share of the ship's full damage to its prey."""
_OTHER_TARGETS = 0.7
"""What damage to any ship but the prey counts for."""
_MOVE = 4
"""An enemy further than this beyond all guns' reach is ignored."""
_ASTERN = SECTORS // 2

_Foe = tuple[int, Firepower, float, Firepower, int]
"""An enemy's cell as seen from our ship, our firepower against it, its worth, its own, and its stern's sector."""


class Engagement:
    """One ship's part in the fight: its guns, its prey, and the enemies near enough to matter.

    This is most of a captain's time, so its loops are written out and call nothing.
    """

    __slots__ = ("_best_range", "_fear", "_others", "_place", "_prey", "_prey_later", "_pull", "_target")

    def __init__(
        self, place: complex, armament: Armament, screens: int, fear: float, prey: Track, tracks: list[Track]
    ) -> None:
        """`fear` is what a point of damage to the ship costs, on the scale of a track's worth."""
        self._place, self._target, self._fear, self._best_range = place, prey.place, fear, armament.best_range
        self._pull = _PULL * armament.strength * prey.worth
        ours, theirs = armament.against[prey.screens], prey.armament.against[screens]
        self._prey: _Foe = cell_of(prey.place - place), ours, prey.worth, theirs, 2 * prey.course - _ASTERN
        self._prey_later: _Foe = cell_of(prey.later - place), ours, prey.worth, theirs, 2 * prey.later_course - _ASTERN
        if len(tracks) > _OTHER_ENEMIES_WEIGHED + 1:
            tracks = sorted(tracks, key=lambda track: abs(track.place - place) - track.armament.strength)
        self._others: list[_Foe] = []
        for track in tracks:
            if len(self._others) == _OTHER_ENEMIES_WEIGHED:
                break
            line, guns = track.place - place, track.armament
            if track is not prey and (abs(line) < guns.reach + _MOVE or abs(line) < armament.reach + _MOVE):
                ours, worth = armament.against[track.screens], track.worth * _OTHER_TARGETS
                self._others.append((cell_of(line), ours, worth, guns.against[screens], 2 * track.course - _ASTERN))

    def best_manoeuvre(
        self, course: int, velocity: int, handling: Handling, spins: bool, hazards: list[Hazard]
    ) -> Manoeuvre:
        orders = shortlist(handling, course, velocity, spins)
        scores = self._scores(orders)
        if hazards:
            rocks = [hazard for hazard in hazards if hazard.kind == "asteroid"]
            for index, order in enumerate(orders):
                scores[index] -= risk_of(hazards, self._place, course, order, handling.thrust)
                if is_hidden(rocks, self._place + order.offset, self._target):
                    scores[index] -= self._pull / _PULL
        best, best_score = orders[0], float("-inf")
        for index in sorted(range(len(orders)), key=scores.__getitem__, reverse=True)[:_ORDERS_FOLLOWED_UP]:
            order = orders[index]
            score = scores[index] + _NEXT_TURN * self._best_after(order, handling)
            if score > best_score:
                best, best_score = order, score
        return best

    def _scores(self, orders: tuple[Manoeuvre, ...]) -> list[float]:
        """For each order: the best damage that the ship could do, less what it could take and its lag on its prey."""
        fear, pull, best_range, others, sightlines = self._fear, self._pull, self._best_range, self._others, SIGHTLINES
        prey, at_prey, prey_worth, from_prey, prey_stern = self._prey
        scores = []
        for order in orders:
            cell, bow = order.cell, order.bow
            sector, lag = sightlines[prey - cell]
            given = at_prey[sector - bow][lag] * prey_worth
            taken = from_prey[sector - prey_stern][lag]
            for foe, ours, worth, theirs, stern in others:
                sector, inches = sightlines[foe - cell]
                taken += theirs[sector - stern][inches]
                damage = ours[sector - bow][inches] * worth
                if damage > given:
                    given = damage
            scores.append(given - fear * taken - (pull * (lag - best_range) if lag > best_range else 0.0))
        return scores

    def _best_after(self, order: Manoeuvre, handling: Handling) -> float:
        """The best exchange with the prey that the ship could have on the turn after `order`."""
        prey, ours, worth, theirs, stern = self._prey_later
        prey -= order.cell
        best = float("-inf")
        for then in follow_ups(handling, order.course, order.velocity):
            sector, lag = SIGHTLINES[prey - then.cell]
            score = ours[sector - then.bow][lag] * worth - self._fear * theirs[sector - stern][lag]
            if lag > self._best_range:
                score -= self._pull * (lag - self._best_range)
            if score > best:
                best = score
        return best
