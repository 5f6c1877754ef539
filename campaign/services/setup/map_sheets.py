"""Star maps as spreadsheets: one row a system, with its lanes in a column or in a table of their own."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches

from msgspec.structs import replace

from campaign.services.setup.sheet_worlds import amount, checked_name, has_world, listed, read_planet
from campaign.strategy.presets.own_maps import MapSheet
from campaign.strategy.setup.mapgen import MOST_SYSTEMS
from campaign.strategy.setup.mapgen.completion import join_neighbours, place_by_lanes
from campaign.strategy.setup.mapgen.layout import Hex, scatter_stars
from campaign.strategy.state.starmap import Planet, StarMap, System
from tabletop.dice import Dice
from tabletop.errors import InputError, unknown_name
from tabletop.slugs import slug
from tabletop.spreadsheets import Cell, Column, Faults, Row, SheetFormat, Spreadsheet, write_table

_NOTES = Column("Notes", aliases=("note", "comment", "comments", "remarks", "description"))
_SYSTEM_COLUMNS = (
    Column("System", required=True, aliases=("name", "star", "system name", "star system")),
    Column("Q", aliases=("x",)),
    Column("R", aliases=("y",)),
    Column("World", aliases=("planet",)),
    Column("Income", aliases=("ftp",)),
    Column("Shipyard", aliases=("shipyards", "yard")),
    Column("Yard size", aliases=("shipyard size", "capacity", "yard capacity")),
    Column("Defenders", aliases=("militia", "garrison")),
    Column("Zones", aliases=("zone",)),
    Column("Terrain"),
    Column("Objective", aliases=("points", "victory points", "vp")),
    Column("Capital", aliases=("home", "homeworld", "capital of", "faction")),
    Column("Lanes", aliases=("links", "neighbours", "neighbors", "connections", "connects to", "routes", "jumps")),
    _NOTES,
)
_LANE_COLUMNS = (Column("From", required=True), Column("To", required=True), _NOTES)
_RARE_COLUMNS: dict[str, Callable[[Planet], int | None]] = {
    "Yard size": lambda planet: planet.yard_size or None,
    "Defenders": lambda planet: planet.defenders,
}
"""Written only for a map that uses them."""
_LIKE_A_MISSPELLING = 0.8


def read_map(files: Sequence[tuple[str, bytes]], current: StarMap, factions: Sequence[str] = ()) -> MapSheet:
    """The map in these named files. Lanes without systems join the systems of the `current` map.

    A capital may name a new faction, but not misspell one of `factions`.
    """
    system_rows, lane_rows, notes = _tables(files)
    faults = Faults()
    if not system_rows:
        lanes = _lanes([], lane_rows, current.systems, faults)
        faults.raise_any()
        starmap = StarMap(systems=current.systems, lanes=lanes)
        return MapSheet(starmap=starmap, notes=(*notes, "The systems are unchanged."))
    if len(system_rows) > MOST_SYSTEMS:
        raise InputError(f"a map has at most {MOST_SYSTEMS:,} systems", file=system_rows[0].file)
    read = _systems(system_rows, faults)
    rows, systems = [row for row, _ in read], [system for _, system in read]
    lanes, places = _lanes(rows, lane_rows, systems, faults), _places(rows, faults)
    capitals = _capitals(read, factions, faults)
    faults.raise_any()
    if not places:
        places = _lay_out(systems, lanes)
        notes.append("The file gives no Q and R, so the systems were placed for you.")
    if not lanes:
        lanes = tuple((systems[one].id, systems[other].id) for one, other in join_neighbours(places))
        notes.append("The file gives no lanes, so each system was joined to its neighbours.")
    placed = tuple(replace(system, q=q, r=r) for system, (q, r) in zip(systems, places, strict=True))
    return MapSheet(starmap=StarMap(systems=placed, lanes=lanes), capitals=capitals, notes=tuple(notes))


def write_map(starmap: StarMap, capitals: Mapping[str, str], form: SheetFormat) -> bytes:
    """A sheet that `read_map` reads back. `capitals` gives a faction's name for each capital's system id."""
    header = ("System", "Q", "R", "World", "Income", "Shipyard", "Zones", "Objective", "Capital", "Lanes")
    planets = [system.planet for system in starmap.systems if system.planet]
    extras = {name: read for name, read in _RARE_COLUMNS.items() if any(read(one) is not None for one in planets)}
    rows = []
    for system in starmap.systems:
        lanes = "; ".join(starmap.system(other).name for other in starmap.neighbours(system.id))
        marks = system.objective or None, capitals.get(system.id)
        rare = (read(system.planet) if system.planet else None for read in extras.values())
        rows.append((system.name, system.q, system.r, *_world_cells(system.planet), *marks, lanes, *rare))
    return write_table(form, (*header, *extras), rows, "Systems")


def _world_cells(planet: Planet | None) -> tuple[Cell, ...]:
    if planet is None:
        return None, None, None, None
    zones = "; ".join(f"{zone.name} ({zone.terrain})" for zone in planet.zones)
    return planet.name, planet.income, planet.shipyard or None, zones


def _tables(files: Sequence[tuple[str, bytes]]) -> tuple[list[Row], list[Row], list[str]]:
    """The rows of systems, the rows of lanes, and notes of what was not read. One workbook may hold both tables."""
    rows: dict[tuple[Column, ...], list[Row]] = {_SYSTEM_COLUMNS: [], _LANE_COLUMNS: []}
    notes = []
    for name, raw in files:
        spreadsheet = Spreadsheet(raw, name)
        for columns in [columns for columns in rows if spreadsheet.has_table(columns)] or [_SYSTEM_COLUMNS]:
            other = _LANE_COLUMNS if columns is _SYSTEM_COLUMNS else _SYSTEM_COLUMNS
            table = spreadsheet.table(columns, allow_others=True, beside=other)
            rows[columns] += [row for row in table.rows if row.cells.keys() != {"Notes"}]
            unread = table.unread + ['the column "Notes"'] * any(row.text("Notes", "") for row in table.rows)
            if unread:
                notes.append(f"Not read from {name}: {', '.join(unread)}.")
        if not any(row.file == name for found in rows.values() for row in found):
            raise InputError("there are no rows below the header", file=name)
    return rows[_SYSTEM_COLUMNS], rows[_LANE_COLUMNS], notes


def _systems(rows: list[Row], faults: Faults) -> list[tuple[Row, System]]:
    """A system whose world has a mistake is still listed, so that the lanes to it are not blamed as well."""
    read: dict[str, tuple[Row, System]] = {}
    for row in rows:
        with faults.noted():
            name = checked_name(row, "System", row.text("System"))
            if slug(name) in read:
                raise row.error("System", f'"{name}" is already in row {read[slug(name)][0].number}')
            system = System(id=slug(name), name=name, q=0, r=0)
            read[system.id] = row, system
            read[system.id] = row, replace(system, planet=read_planet(row, name), objective=amount(row, "Objective"))
    return list(read.values())


def _lanes(
    system_rows: list[Row], lane_rows: list[Row], systems: Sequence[System], faults: Faults
) -> tuple[tuple[str, str], ...]:
    """A lane may be given from either end or from both."""
    by_name = {slug(system.name): system.id for system in systems}

    def find(row: Row, column: str, name: str) -> str:
        if slug(name) not in by_name:
            raise row.error(column, unknown_name("system", name, (system.name for system in systems)))
        return by_name[slug(name)]

    ends = [(row, "From", "To") for row in lane_rows]
    ends += [(row, "System", "Lanes") for row in system_rows if _names_lanes(row, by_name)]
    lanes = set()
    for row, near, far in ends:
        with faults.noted():
            here, cell = find(row, near, row.text(near)), row.text(far)
            for name in listed(cell, whole=slug(cell) in by_name):
                if (there := find(row, far, name)) == here:
                    raise row.error(far, f'a lane cannot join "{name}" to itself')
                lanes.add((min(here, there), max(here, there)))
    return tuple(sorted(lanes))


def _names_lanes(row: Row, by_name: Mapping[str, str]) -> bool:
    return not row.is_blank("Lanes") or slug(row.text("Lanes", "")) in by_name


def _places(rows: list[Row], faults: Faults) -> list[Hex]:
    """Every system's hex, or none if the file places no system."""
    if not any(row.text("Q", "") or row.text("R", "") for row in rows):
        return []
    places: dict[Hex, Row] = {}
    for row in rows:
        with faults.noted():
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


def _capitals(read: list[tuple[Row, System]], factions: Sequence[str], faults: Faults) -> tuple[tuple[str, str], ...]:
    marked = [(row, system) for row, system in read if not row.is_blank("Capital")]
    written = {slug(row.text("Capital")) for row, _ in marked}
    unclaimed = {slug(name): name for name in factions if slug(name) not in written}
    known = {slug(name): name for name in factions}
    capitals: dict[str, str] = {}
    for row, system in marked:
        with faults.noted():
            if not has_world(row):
                raise row.error("Capital", f"{system.name} is deep space; give a capital an income or zones")
            is_unnamed = row.is_tick("Capital") or row.text("Capital").isdigit()
            name = "" if is_unnamed else checked_name(row, "Capital", row.text("Capital"))
            if name and slug(name) in map(slug, capitals.values()):
                raise row.error("Capital", f"{name} already has a capital; name each faction in one row only")
            if name and slug(name) not in known:
                _refuse_misspelling(row, name, unclaimed)
            capitals[system.id] = known.get(slug(name), name) if name else ""
    return tuple(capitals.items())


def _refuse_misspelling(row: Row, name: str, factions: Mapping[str, str]) -> None:
    if close := get_close_matches(slug(name), factions, n=1, cutoff=_LIKE_A_MISSPELLING):
        advice = "If not, rename that faction on the overview first"
        raise row.error("Capital", f"{unknown_name('faction', name, [factions[close[0]]])} {advice}")
