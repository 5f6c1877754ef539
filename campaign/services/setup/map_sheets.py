"""Star maps as spreadsheets: one row a system, with its lanes in a column or in a table of their own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from campaign.spreadsheets import Cell, Column, Row, read_table, write_csv, write_xlsx
from campaign.strategy.mapgen import MOST_SYSTEMS
from campaign.strategy.mapgen.completion import join_neighbours, place_by_lanes
from campaign.strategy.mapgen.layout import Hex, scatter_stars
from campaign.strategy.mapgen.names import invent_zones
from campaign.strategy.starmap import MOST_ZONES, Planet, StarMap, System, Zone, slug
from groundbridge.terrain import TERRAINS, Terrain
from spacebattle.dice import Dice
from spacebattle.errors import InputError, unknown_name

SheetFormat = Literal["csv", "xlsx"]
MEDIA_TYPES: dict[SheetFormat, str] = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

_NOTES = Column("Notes", aliases=("comments", "remarks", "description"))
_SYSTEM_COLUMNS = (
    Column("System", required=True, aliases=("name", "star", "system name")),
    Column("Q", aliases=("x",)),
    Column("R", aliases=("y",)),
    Column("World", aliases=("planet",)),
    Column("Income", aliases=("ftp",)),
    Column("Shipyard", aliases=("yard",)),
    Column("Zones"),
    Column("Terrain"),
    Column("Objective", aliases=("points",)),
    Column("Capital", aliases=("home", "capital of", "faction")),
    Column("Lanes", aliases=("links", "neighbours", "neighbors", "connections")),
    _NOTES,
)
_LANE_COLUMNS = (Column("From", required=True), Column("To", required=True), _NOTES)
_SEPARATORS = re.compile(r"[;|\n]")
_ZONE = re.compile(r"(?P<name>.+?)\s*\((?P<terrain>[^()]*)\)", re.DOTALL)
_TOTALS = {"total", "totals", "sum", "grand-total"}
_TICKS = {"yes", "y", "x", "true", "1"}
_BLANKS = {"", "no", "n", "false", "0", "-"}


class MapSheet(Struct, frozen=True, kw_only=True):
    """A map as read, before it replaces anything."""

    starmap: StarMap
    capitals: tuple[tuple[str, str], ...] = ()
    """Each capital's system id and its faction's name, which is empty where the cell only said yes."""
    notes: tuple[str, ...] = ()
    """Whatever was supplied or passed over, for the referee to check."""


def read_map(files: Sequence[tuple[str, bytes]], current: StarMap) -> MapSheet:
    """The map in these named files. Lanes without systems join the systems of the `current` map."""
    system_rows, lane_rows = _tables(files)
    if not system_rows:
        lanes = _lanes([], lane_rows, current.systems)
        return MapSheet(starmap=StarMap(systems=current.systems, lanes=lanes), notes=("The systems are unchanged.",))
    if len(system_rows) > MOST_SYSTEMS:
        raise InputError(f"a map has at most {MOST_SYSTEMS:,} systems", file=system_rows[0].file)
    notes = list(_notes(system_rows))
    if len(system_rows) > 1 and slug(system_rows[-1].text("System", "")) in _TOTALS:
        notes.append(f"Row {system_rows.pop().number} looks like a total, and was left out.")
    systems = list(_systems(system_rows))
    lanes = _lanes(system_rows, lane_rows, systems)
    places = _places(system_rows)
    if not places:
        places = _lay_out(systems, lanes)
        notes.append("The file gives no Q and R, so the systems were placed for you.")
    if not lanes:
        lanes = tuple((systems[one].id, systems[other].id) for one, other in join_neighbours(places))
        notes.append("The file gives no lanes, so each system was joined to its neighbours.")
    placed = tuple(replace(system, q=q, r=r) for system, (q, r) in zip(systems, places, strict=True))
    capitals = tuple(_capitals(system_rows, systems))
    return MapSheet(starmap=StarMap(systems=placed, lanes=lanes), capitals=capitals, notes=tuple(notes))


def write_map(starmap: StarMap, capitals: Mapping[str, str], form: SheetFormat) -> bytes:
    """A sheet that `read_map` reads back. `capitals` gives a faction's name for each capital's system id."""
    header = ("System", "Q", "R", "World", "Income", "Shipyard", "Zones", "Objective", "Capital", "Lanes")
    rows = []
    for system in starmap.systems:
        lanes = "; ".join(starmap.system(other).name for other in starmap.neighbours(system.id))
        marks = system.objective or None, capitals.get(system.id)
        rows.append((system.name, system.q, system.r, *_world_cells(system.planet), *marks, lanes))
    return write_csv(header, rows) if form == "csv" else write_xlsx(header, rows, "Systems")


def _world_cells(planet: Planet | None) -> tuple[Cell, ...]:
    if planet is None:
        return None, None, None, None
    zones = "; ".join(f"{zone.name} ({zone.terrain})" for zone in planet.zones)
    return planet.name, planet.income, planet.shipyard or None, zones


def _tables(files: Sequence[tuple[str, bytes]]) -> tuple[list[Row], list[Row]]:
    """The rows of systems and of lanes. One workbook may hold both."""
    system_rows: list[Row] = []
    lane_rows: list[Row] = []
    for name, raw in files:
        systems, lanes = _table(raw, name, _SYSTEM_COLUMNS), _table(raw, name, _LANE_COLUMNS)
        if systems is None and lanes is None:
            systems = read_table(raw, name, _SYSTEM_COLUMNS)
        if not systems and not lanes:
            raise InputError("there are no rows below the header", file=name)
        system_rows += systems or []
        lane_rows += lanes or []
    return system_rows, lane_rows


def _table(raw: bytes, file: str, columns: Sequence[Column]) -> list[Row] | None:
    """Nothing if the file has none of the headings that mark this kind of table."""
    try:
        read_table(raw, file, [column for column in columns if column.required])
    except InputError as error:
        if error.cause.startswith("no header row"):
            return None
    return read_table(raw, file, columns)


def _systems(rows: list[Row]) -> Iterator[System]:
    first_rows: dict[str, int] = {}
    for row in rows:
        name = " ".join(row.text("System").split())
        if not slug(name):
            raise row.error("System", f'the name "{name}" needs a letter or a digit')
        if slug(name) in first_rows:
            raise row.error("System", f'"{name}" is already in row {first_rows[slug(name)]}')
        first_rows[slug(name)] = row.number
        yield System(id=slug(name), name=name, q=0, r=0, planet=_planet(row, name), objective=_amount(row, "Objective"))


def _amount(row: Row, column: str) -> int:
    if (amount := row.integer(column, 0)) < 0:
        raise row.error(column, f"expected 0 or more, not {amount}")
    return amount


def _planet(row: Row, system: str) -> Planet | None:
    """A row that says nothing of a world is deep space."""
    income, shipyard = _amount(row, "Income"), row.flag("Shipyard")
    name = row.text("World", "")
    described = any(row.text(column, "").casefold() not in _BLANKS for column in ("World", "Zones", "Terrain"))
    if not (income or shipyard or described):
        return None
    if name.casefold() in _TICKS | _BLANKS:
        name = system
    return Planet(name=name, income=income, shipyard=shipyard, zones=_zones(row, slug(system), shipyard))


def _zones(row: Row, system_id: str, has_shipyard: bool) -> tuple[Zone, ...]:
    written = row.text("Zones", "1")
    terrain = _terrain(row, "Terrain", row.text("Terrain", "")) if row.text("Terrain", "") else None
    entries = [] if re.fullmatch(r"[-+\d.,\s]+", written) else _listed(written, whole=written.count("(") == 1)
    count = len(entries) or row.integer("Zones", 1)
    if not 1 <= count <= MOST_ZONES:
        raise row.error("Zones", f"a world has 1 to {MOST_ZONES} zones, not {count}")
    if not entries:
        return invent_zones(system_id, count, Dice(system_id), has_shipyard=has_shipyard, terrain=terrain)
    zones: dict[str, Zone] = {}
    for entry in entries:
        found = _ZONE.fullmatch(entry)
        name = found["name"] if found else entry
        if slug(name) in zones:
            raise row.error("Zones", f'two zones are named "{name}"')
        ground = _terrain(row, "Zones", found["terrain"]) if found else terrain or "plains"
        zones[slug(name)] = Zone(id=f"{system_id}-{slug(name)}", name=name, terrain=ground)
    return tuple(zones.values())


def _terrain(row: Row, column: str, written: str) -> Terrain:
    for terrain in TERRAINS:
        if written.strip().casefold().removesuffix("s") == terrain.removesuffix("s"):
            return terrain
    raise row.error(column, unknown_name("terrain", written, TERRAINS))


def _listed(cell: str, *, whole: bool) -> list[str]:
    """The entries of a cell. Commas part them only where nothing else does and the cell is not one `whole` entry."""
    parts = _SEPARATORS.split(cell) if whole or _SEPARATORS.search(cell) else cell.split(",")
    return [part.strip() for part in parts if part.strip()]


def _lanes(system_rows: list[Row], lane_rows: list[Row], systems: Sequence[System]) -> tuple[tuple[str, str], ...]:
    """A lane may be given from either end or from both."""
    by_name = {slug(system.name): system.id for system in systems}

    def find(row: Row, column: str, name: str) -> str:
        if slug(name) not in by_name:
            raise row.error(column, unknown_name("system", name, (system.name for system in systems)))
        return by_name[slug(name)]

    ends = [(row, "From", "To") for row in lane_rows] + [(row, "System", "Lanes") for row in system_rows]
    lanes = set()
    for row, near, far in ends:
        here = find(row, near, row.text(near))
        cell = row.text(far, "" if far == "Lanes" else None)
        for name in _listed(cell, whole=slug(cell) in by_name):
            if (there := find(row, far, name)) == here:
                raise row.error(far, f'a lane cannot join "{name}" to itself')
            lanes.add((min(here, there), max(here, there)))
    return tuple(sorted(lanes))


def _places(rows: list[Row]) -> list[Hex]:
    """Every system's hex, or none if the file places no system."""
    if not any(row.text("Q", "") or row.text("R", "") for row in rows):
        return []
    places: dict[Hex, Row] = {}
    for row in rows:
        for column in ("Q", "R"):
            if not row.text(column, ""):
                raise row.error(column, "the cell is empty; give Q and R for every system, or for none")
        place = row.integer("Q"), row.integer("R")
        if place in places:
            raise row.error("Q", f"{places[place].text('System')} already stands on hex {place[0]}, {place[1]}")
        places[place] = row
    return list(places)


def _lay_out(systems: list[System], lanes: Sequence[tuple[str, str]]) -> list[Hex]:
    if not lanes:
        return scatter_stars(len(systems), Dice("layout"))
    stars = {system.id: star for star, system in enumerate(systems)}
    return place_by_lanes(len(systems), [(stars[one], stars[other]) for one, other in lanes])


def _capitals(rows: list[Row], systems: list[System]) -> Iterator[tuple[str, str]]:
    named: set[str] = set()
    for row, system in zip(rows, systems, strict=True):
        faction = row.text("Capital", "")
        if faction.casefold() in _BLANKS:
            continue
        if system.planet is None:
            raise row.error("Capital", f"{system.name} is deep space; give a capital an income or zones")
        if faction.casefold() in _TICKS or faction.isdigit():
            faction = ""
        elif slug(faction) in named:
            raise row.error("Capital", f"{faction} already has a capital; name each faction in one row only")
        named.add(slug(faction))
        yield system.id, faction


def _notes(rows: list[Row]) -> Iterator[str]:
    if any(row.text("Notes", "") for row in rows):
        yield "The Notes column is not kept."
