"""What lies in wait on a fleet's course, as far as its faction knows (C15, C26). Each is a code, words and a rule."""

from collections.abc import Iterator

from campaign.strategy.orders.draft import Draft
from campaign.strategy.state.forces import Fleet
from campaign.strategy.view import FactionView


def hazards(draft: Draft, fleet: Fleet) -> Iterator[tuple[str, str, str]]:
    view, here = draft.view, draft.system_name(fleet.system)
    if fleet.route and fleet.came_from not in (None, fleet.route[0]):
        sighting = view.sightings.get(fleet.system)
        if (sighting and sighting.battle) or (fleet.waited and view.enemies_at(fleet.system)):
            yield "held-up", f"{fleet.name} came upon a battle at {here}, and can only wait there or go back.", "C15"
    if fleet.route and any(build.boards == ship.id for build in view.builds.values() for ship in fleet.ships):
        yield "recruits-left", f"{fleet.name} will leave {here} before the troops raised for it can board.", "C26"
    if danger := stronger_enemy(view, fleet):
        system, enemy, own = danger
        way = "through" if system in fleet.route[:-1] else "for"
        seen = f"where about {enemy:,} points were seen on turn {view.sightings[system].turn}, against your {own:,}"
        advice = "Change its course, or set it to Withdraw."
        words = f"{fleet.name} is set to fight and bound {way} {draft.system_name(system)}, {seen}. {advice}"
        yield "outmatched", words, "C26"


def stronger_enemy(view: FactionView, fleet: Fleet) -> tuple[str, int, int] | None:
    """For a fleet that will fight, the first system on its course with a stronger enemy, and each side's points."""
    if fleet.stance != "fight" and not any(landing.forced for landing in fleet.landings):
        return None
    quarry = [one.system for one in view.sightings.values() if any(seen.id == fleet.pursuing for seen in one.fleets)]
    for system in fleet.route or quarry:
        enemy = sum(seen.points for seen in view.enemies_at(system))
        own = sum(view.fleet_figures[one.id].points for one in view.fleets.values() if _joins(view, one, fleet, system))
        if enemy > own:
            return system, enemy, own
    return None


def _joins(view: FactionView, other: Fleet, fleet: Fleet, system: str) -> bool:
    """Whether `other` sails with the fleet, or will be at a system by the turn in which that gets there."""
    if other.pursuing:
        return other.pursuing == fleet.pursuing
    if system not in fleet.route:
        return other.system == system and not other.route
    jumps, navigation = fleet.route.index(system) + 1, view.me.navigation
    is_there = other.destination == system and len(other.route) <= jumps + -jumps % navigation
    return is_there or (other.system == fleet.system and other.route[:jumps] == fleet.route[:jumps])
