"""Business with the planet: which ships go to a zone to land troops (X20) or to bombard it (X14), and when."""

from spacebattle.captains.places import place_of, point_of
from spacebattle.captains.situation import Situation
from spacebattle.captains.systems import has_loaded
from spacebattle.geometry import gap_to_segment
from spacebattle.views import ShipView, SideView

_TURNS_UNDER_FIRE = 2
_SMALLEST_LINE_WITH_A_SHIP_TO_SPARE = 3


def zone_place(view: SideView, name: str) -> complex:
    assert view.planet is not None
    return next(place_of(zone) for zone in view.planet.zones if zone.name == name)


def zones_to_attack(view: SideView) -> list[str]:
    """The zones whose bases are to be destroyed: as ordered, or all of them if the enemy has nothing else."""
    held = [contact.zone for contact in view.contacts.values() if contact.zone]
    if view.doctrine.bombard or len(held) < len(view.contacts):
        return [zone for zone in view.doctrine.bombard if zone in held]
    return held


def errand_of(situation: Situation, ship: ShipView) -> complex | None:
    """The zone that the ship should make for now, if any."""
    zone = _zone_to_visit(situation, ship)
    if zone is None:
        return None
    goal = zone_place(situation.view, zone)
    return goal if _must_risk_it(situation, ship) or _is_way_clear(situation, ship, goal) else None


def _zone_to_visit(situation: Situation, ship: ShipView) -> str | None:
    view = situation.view
    is_fighter = bool(situation.tracks) and ship.id in situation.line
    if is_fighter and not situation.patience:
        return None
    based = {contact.zone for contact in view.contacts.values()}
    for landing in view.landings:
        if landing.ship == ship.id and (landing.by_shuttle or landing.zone not in based):
            return landing.zone
    is_needed = is_fighter and len(situation.line) < _SMALLEST_LINE_WITH_A_SHIP_TO_SPARE
    if is_needed or not has_loaded(ship, "ortillery"):
        return None
    return next(iter(zones_to_attack(view)), None)


def _must_risk_it(situation: Situation, ship: ShipView) -> bool:
    """Waiting for the line to clear the way is forbidden, or no use."""
    view = situation.view
    escorts = [view.ships[ship_id] for ship_id in situation.line if ship_id != ship.id]
    if not escorts or not situation.patience or not view.doctrine.protect_transports:
        return True
    is_near_defeat = 200 * view.mass_lost >= view.doctrine.break_off_percent * view.mass
    ours = sum(situation.appraiser.armament(view, escort).strength for escort in escorts)
    return is_near_defeat or 2 * ours < sum(track.armament.strength for track in situation.tracks)


def _is_way_clear(situation: Situation, ship: ShipView, goal: complex) -> bool:
    """The ship could expect to live through all the fire that bears on its way there."""
    way = (ship.x, ship.y), point_of(goal)
    fire = sum(
        track.armament.fire_at(gap_to_segment(point_of(track.later), *way), ship.screens) for track in situation.tracks
    )
    return fire * _TURNS_UNDER_FIRE < ship.hull_left
