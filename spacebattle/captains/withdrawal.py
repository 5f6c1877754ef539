"""Giving up a battle before the doctrine's losses are reached. Those losses end it without the captain's word (C7)."""

from spacebattle.captains.missiles import has_missiles
from spacebattle.captains.places import place_of
from spacebattle.captains.situation import Situation
from spacebattle.geometry import Located

_TO_THE_LAST = 100


def should_break_off(situation: Situation) -> bool:
    """A side that can do no harm leaves when the enemy's guns reach it, instead of running until time is up."""
    view = situation.view
    if situation.line or view.doctrine.break_off_percent >= _TO_THE_LAST or _has_means(situation):
        return False
    if not situation.patience:
        return True
    if any(ship.damage.lost or ship.damage.ionised for ship in view.ships.values()):
        return False  # it may yet mend a weapon
    pieces: list[Located] = [*view.ships.values(), *view.squadrons.values()]
    return any(
        abs(track.place - place_of(piece)) < track.armament.reach for track in situation.tracks for piece in pieces
    )


def _has_means(situation: Situation) -> bool:
    view = situation.view
    if view.landings or any(contact.zone in view.doctrine.bombard for contact in view.contacts.values()):
        return True
    if any("interceptor" not in squadron.options or view.enemy_squadrons for squadron in view.squadrons.values()):
        return True
    return any(
        ship.zone is not None or situation.appraiser.armament(view, ship).strength or has_missiles(view, ship)
        for ship in view.ships.values()
    )
