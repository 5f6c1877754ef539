"""The cells of a map spreadsheet that describe a system's world."""

import re

from campaign.strategy.presets.own_maps import LARGEST_AMOUNT, check_place_name
from campaign.strategy.setup.mapgen.names import invent_zones
from campaign.strategy.state.starmap import MOST_ZONES, Planet, Zone
from groundbridge.battlefield.terrain import TERRAINS, Terrain
from tabletop.dice import Dice
from tabletop.errors import InputError, unknown_name
from tabletop.slugs import slug
from tabletop.spreadsheets import Row

_SEPARATORS = re.compile(r"[;|\n]")
_ZONE = re.compile(r"(?P<name>.+)\((?P<terrain>[^()]*)\)", re.DOTALL)
_TERRAIN_WORDS: dict[str, Terrain] = {
    **{terrain.removesuffix("s"): terrain for terrain in TERRAINS},
    "grassland": "plains",
    "arctic": "ice",
    "snow": "ice",
    "tundra": "ice",
    "jungle": "forest",
    "wood": "forest",
    "marsh": "swamp",
    "city": "urban",
}


def has_world(row: Row) -> bool:
    """A row that says nothing of a world is deep space."""
    has_income = bool(re.search("[1-9]", row.text("Income", "")))
    return has_income or not all(map(row.is_blank, ("World", "Shipyard", "Zones", "Terrain")))


def read_planet(row: Row, system: str) -> Planet | None:
    income, shipyard, yard_size = amount(row, "Income"), row.flag("Shipyard"), amount(row, "Yard size")
    defenders = amount(row, "Defenders") if re.search(r"\w", row.text("Defenders", "")) else None
    if yard_size and not shipyard:
        raise row.error("Yard size", f"{system} has no shipyard; put yes under Shipyard, or leave this empty")
    if not has_world(row):
        if defenders:
            raise row.error("Defenders", f"{system} is deep space; give it an income or zones, or leave this empty")
        return None
    is_named = not row.is_blank("World") and not row.is_tick("World")
    name = checked_name(row, "World", row.text("World")) if is_named else system
    zones = _zones(row, slug(system), shipyard)
    return Planet(name=name, income=income, shipyard=shipyard, yard_size=yard_size, defenders=defenders, zones=zones)


def amount(row: Row, column: str) -> int:
    if not 0 <= (value := row.integer(column, 0)) <= LARGEST_AMOUNT:
        raise row.error(column, f"expected 0 to {LARGEST_AMOUNT:,}, not {value}")
    return value


def checked_name(row: Row, column: str, written: str) -> str:
    name = " ".join(written.split())
    try:
        check_place_name(name)
    except InputError as error:
        raise row.error(column, error.cause) from None
    return name


def listed(cell: str, *, whole: bool) -> list[str]:
    """The entries of a cell. Commas part them only where nothing else does and the cell is not one `whole` entry."""
    parts = _SEPARATORS.split(cell) if whole or _SEPARATORS.search(cell) else cell.split(",")
    return [part.strip() for part in parts if part.strip()]


def _zones(row: Row, system_id: str, has_shipyard: bool) -> tuple[Zone, ...]:
    written = row.text("Zones", "1")
    terrain = None if row.is_blank("Terrain") else _terrain(row, "Terrain", row.text("Terrain"))
    is_number = not any(map(str.isalpha, written)) or re.fullmatch(r"[\d.,]+[eE]\+?\d+", written)
    entries = [] if is_number else listed(written, whole=written.count("(") == 1 and written.endswith(")"))
    count = len(entries) or row.integer("Zones", 1)
    if not 1 <= count <= MOST_ZONES:
        raise row.error("Zones", f"a world has 1 to {MOST_ZONES} zones, not {count}")
    if not entries:
        return invent_zones(system_id, count, Dice(system_id), has_shipyard=has_shipyard, terrain=terrain)
    zones: dict[str, Zone] = {}
    for entry in entries:
        found = _ZONE.fullmatch(entry)
        name = checked_name(row, "Zones", found["name"] if found else entry)
        if not found and "(" in name:
            raise row.error("Zones", f'"{name}" should end with its terrain, as in "Echo Base (ice)"')
        if slug(name) in zones:
            raise row.error("Zones", f'two zones are named "{name}"')
        ground = _terrain(row, "Zones", found["terrain"]) if found else terrain or "plains"
        zones[slug(name)] = Zone(id=f"{system_id}-{slug(name)}", name=name, terrain=ground)
    return tuple(zones.values())


def _terrain(row: Row, column: str, written: str) -> Terrain:
    if terrain := _TERRAIN_WORDS.get(slug(written).removesuffix("s")):
        return terrain
    raise row.error(column, unknown_name("terrain", written, TERRAINS))
