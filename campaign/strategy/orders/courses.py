"""Orders that set a fleet's course (C5). Each stands over as many turns as it takes."""

from collections.abc import Hashable
from typing import Annotated

from msgspec import Meta

from campaign.strategy.orders.draft import BaseOrder, Draft, Id, Refusal, Step, listed
from campaign.strategy.state import figures
from campaign.strategy.state.forces import AtBattle, Fleet
from campaign.strategy.view import FactionView


class _CourseOrder(BaseOrder, frozen=True, kw_only=True):
    step = Step.COURSE
    fleet: Id

    @property
    def slot(self) -> Hashable:
        return "course", self.fleet


class Move(_CourseOrder, frozen=True, kw_only=True, tag="move"):
    """Go to a system by the shortest way, or by the shortest through each of `via` in turn."""

    to: Id
    via: Annotated[tuple[Id, ...], Meta(max_length=50)] = ()
    at_battle: AtBattle = "wait"
    """What it does on reaching a system that is locked by a battle (C15)."""

    def describe(self, draft: Draft) -> str:
        words = f"Move {draft.name(self.fleet)} to {draft.system_name(self.to)}"
        try:
            route = self._route(draft, draft.fleet(self.fleet))
        except Refusal:
            return words + "."
        if len(route) > 1:
            words += f" by way of {listed(map(draft.system_name, route[:-1]))}"
        turns = turns_to_travel(draft.view, route)
        words += ", arriving this turn" if turns == 1 else f", arriving on turn {draft.view.turn + turns - 1}"
        return words + ("; turn back from any battle." if self.at_battle == "turn-back" else ".")

    def apply(self, draft: Draft) -> None:
        fleet = _mobile_fleet(draft, self.fleet)
        route = self._route(draft, fleet)
        if fleet.destination != self.to:
            draft.log.drop_ground_orders(fleet, "new-course")
        fleet.route, fleet.pursuing, fleet.at_battle = route, None, self.at_battle

    def _route(self, draft: Draft, fleet: Fleet) -> tuple[str, ...]:
        route = [fleet.system]
        for stop in (*self.via, self.to):
            leg = draft.view.starmap.route(route[-1], draft.system(stop).id)
            if leg is None:
                raise Refusal(f"no lanes lead to {draft.system_name(stop)}", "C5")
            route += leg
        if len(route) == 1:
            raise Refusal(f"{fleet.name} is already at {draft.system_name(self.to)}", "C5")
        return tuple(route[1:])


class Pursue(_CourseOrder, frozen=True, kw_only=True, tag="pursue"):
    """Follow a hostile fleet that is in sight, until it is caught or lost from sight."""

    target: Id

    def describe(self, draft: Draft) -> str:
        for sighting in draft.view.sightings.values():
            for seen in sighting.fleets:
                if seen.id == self.target:
                    quarry = f"the {draft.faction_name(seen.faction)} fleet at {draft.system_name(sighting.system)}"
                    return f"{draft.name(self.fleet)} pursues {quarry}."
        return f"{draft.name(self.fleet)} pursues a fleet that is out of sight."

    def apply(self, draft: Draft) -> None:
        fleet, view = _mobile_fleet(draft, self.fleet), draft.view
        if not any(seen.id == self.target for system in view.in_sight for seen in view.enemies_at(system)):
            raise Refusal("you can see no such hostile fleet", "C5")
        fleet.route, fleet.pursuing = (), self.target
        draft.log.drop_ground_orders(fleet, "new-course")


class Hold(_CourseOrder, frozen=True, kw_only=True, tag="hold"):
    """Stay, giving up any route, pursuit or landing ordered in an earlier turn."""

    stands = True

    def describe(self, draft: Draft) -> str:
        return f"{draft.name(self.fleet)} holds its position."

    def apply(self, draft: Draft) -> None:
        fleet = draft.fleet(self.fleet)
        fleet.route, fleet.pursuing = (), None
        draft.log.drop_ground_orders(fleet, "new-course")


def turns_to_travel(view: FactionView, route: tuple[str, ...]) -> int:
    return -(-len(route) // view.me.navigation)


def waypoints(view: FactionView, fleet: Fleet) -> tuple[str, ...]:
    """Stops that give a fleet the route that it has: none if that is the shortest way."""
    stops, start, ahead = [], fleet.system, fleet.route
    while ahead:
        direct = (end for end in range(len(ahead), 1, -1) if view.starmap.route(start, ahead[end - 1]) == ahead[:end])
        length = next(direct, 1)
        start, ahead = ahead[length - 1], ahead[length:]
        stops.append(start)
    return tuple(stops[:-1])


def _mobile_fleet(draft: Draft, fleet_id: str) -> Fleet:
    fleet = draft.fleet(fleet_id)
    if not any(figures.can_jump(ship, draft.rules) for ship in fleet.ships):
        raise Refusal(f"no ship of {fleet.name} has a working hyperdrive", "C5")
    return fleet
