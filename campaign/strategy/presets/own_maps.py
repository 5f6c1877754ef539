"""Taking in a map that a referee has drawn or written."""

import re

from msgspec import Struct
from msgspec.structs import replace

from campaign.strategy.presets.plans import LONGEST_NAME
from campaign.strategy.setup.mapgen import MOST_SYSTEMS
from campaign.strategy.state.starmap import StarMap, System
from tabletop.errors import InputError, unknown_name
from tabletop.slugs import slug

LARGEST_AMOUNT = 100_000
MOST_LANES = 6 * MOST_SYSTEMS
_FARTHEST_HEX = 10_000


class MapSheet(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A map as read, before it replaces anything."""

    starmap: StarMap
    capitals: tuple[tuple[str, str], ...] = ()
    """Each capital's system id and its faction's name, which is empty where the cell only said yes."""
    notes: tuple[str, ...] = ()
    """Whatever was supplied or passed over, for the referee to check."""


def tidy_map(starmap: StarMap, in_play: StarMap) -> tuple[StarMap, dict[str, str]]:
    """The map with ids made from its names, and each system's new id by its old.

    Systems and zones of the map `in_play` keep their ids, since forces stand on them.
    """
    check_map(starmap)
    taken = {*in_play.by_id, *in_play.zones}

    def new_id(name: str) -> str:
        made = slug(name)
        while made in taken:
            made += "-2"
        taken.add(made)
        return made

    systems = {}
    for system in starmap.systems:
        old = in_play.by_id.get(system.id)
        system_id = system.id if old else new_id(system.name)
        old_zones = {zone.id for zone in old.zones} if old else set()
        zones = (
            zone if zone.id in old_zones else replace(zone, id=new_id(f"{system_id} {zone.name}"))
            for zone in system.zones
        )
        planet = replace(system.planet, zones=tuple(zones)) if system.planet else None
        systems[system.id] = replace(system, id=system_id, planet=planet)
    lanes = sorted({tuple(sorted(systems[end].id for end in lane)) for lane in starmap.lanes})
    tidied = StarMap(systems=tuple(systems.values()), lanes=tuple((one, other) for one, other in lanes))
    return tidied, {old_id: system.id for old_id, system in systems.items()}


def check_name(name: str) -> None:
    if len(name) > LONGEST_NAME:
        raise InputError(f'the name "{name[:LONGEST_NAME]}…" is longer than {LONGEST_NAME} characters')
    if re.search(r"[\x00-\x1f\x7f]", name):
        raise InputError(f"the name {name!r} holds a tab, a line break or another control character")


def check_place_name(name: str) -> None:
    check_name(name)
    if not slug(name):
        raise InputError(f'the name "{name}" needs a letter or a digit')
    if ";" in name or "|" in name:
        raise InputError(f'the name "{name}" holds ; or |, which part the names in a spreadsheet')


def check_map(starmap: StarMap) -> None:
    """Refuse what could not even be drawn. Whatever else is wrong is kept, and listed among the plan's problems."""
    if len(starmap.systems) > MOST_SYSTEMS or len(starmap.lanes) > MOST_LANES:
        raise InputError(f"a map has at most {MOST_SYSTEMS:,} systems and {MOST_LANES:,} lanes")
    if len(starmap.by_id) < len(starmap.systems):
        raise InputError("two systems have the same id")
    for lane in starmap.lanes:
        for end in lane:
            if end not in starmap.by_id:
                raise InputError(unknown_name("system", end, starmap.by_id), place="lanes")
    for system in starmap.systems:
        _check_system(system)


def _check_system(system: System) -> None:
    world = [system.planet.name] if system.planet else []
    for name in (system.name, *world, *(zone.name for zone in system.zones)):
        check_place_name(name)
    if max(abs(system.q), abs(system.r)) > _FARTHEST_HEX:
        raise InputError(f"{system.name} lies more than {_FARTHEST_HEX:,} hexes out")
    if system.planet and not 0 <= system.planet.yard_size <= LARGEST_AMOUNT:
        raise InputError(f"the yard size of {system.name} must be from 0 to {LARGEST_AMOUNT:,}")
    for amount in (system.objective, system.planet.income if system.planet else 0):
        if not 0 <= amount <= LARGEST_AMOUNT:
            raise InputError(f"the income and objective of {system.name} must be from 0 to {LARGEST_AMOUNT:,}")
