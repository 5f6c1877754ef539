"""Redrawing the map of a running campaign."""

from hashlib import sha256

import msgspec

from campaign.services import snapshots
from campaign.services.access import Access
from campaign.services.errors import StaleError
from campaign.services.referee.edits import edit_world
from campaign.strategy.edits import SetMap
from campaign.strategy.presets.own_maps import tidy_map
from campaign.strategy.state.starmap import StarMap


def map_in_play(access: Access) -> tuple[StarMap, list[tuple[str, str]]]:
    """The map, and each faction's capital and colour. A blind referee needs a look first, as saving will."""
    access.require_referee()
    access.require_sight()
    world = snapshots.head_world(access.campaign)
    return world.starmap, [(faction.capital or "", faction.colour) for faction in world.factions.values()]


def fingerprint(starmap: StarMap) -> str:
    return sha256(msgspec.json.encode(starmap)).hexdigest()


def change_map(access: Access, drawn: StarMap, based_on: str, reason: str) -> bool:
    """Replace the map whose `fingerprint` is `based_on`. Returns whether anything differed."""
    current, _ = map_in_play(access)
    if fingerprint(current) != based_on:
        raise StaleError("the map has been changed since this page was drawn; open it again")
    starmap, _ = tidy_map(drawn, current)
    if starmap == tidy_map(current, current)[0]:
        return False
    edit_world(access, SetMap(starmap=starmap), reason)
    return True
