"""A troop catalogue as a spreadsheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast, get_args

from groundbridge.troops.catalogue import check_catalogue, check_unit_type
from groundbridge.troops.units import UnitKind, UnitType
from tabletop.conversion import fold
from tabletop.errors import InputError
from tabletop.spreadsheets import Cell, Column, Faults, Row, SheetFormat, Spreadsheet, write_table
from tabletop.text import is_printable

_COLUMNS = (
    Column("name", required=True, aliases=("unit", "unit type")),
    Column("kind", aliases=("type",)),
    Column("sgp", required=True, aliases=("cost", "points", "price")),
    Column("men", aliases=("figures",)),
    Column("droids"),
    Column("troops", aliases=("seats",)),
    Column("attack", aliases=("attack factor",)),
    Column("body", aliases=("body points",)),
    Column("comm link"),
    Column("space armour", aliases=("space armor",)),
    Column("officer"),
    Column("boards"),
    Column("army"),
    Column("estimate"),
    Column("notes"),
)


@dataclass(frozen=True)
class TroopSheet:
    types: tuple[UnitType, ...]
    unread: tuple[str, ...]
    """What was passed over, such as a column of remarks."""

    @property
    def warnings(self) -> tuple[str, ...]:
        return (f"Not read: {', '.join(self.unread)}.",) if self.unread else ()


def write_troop_sheet(catalogue: Sequence[UnitType], sheet_format: SheetFormat) -> bytes:
    header = [column.name for column in _COLUMNS]
    rows: list[list[Cell]] = [[getattr(entry, name.replace(" ", "_")) for name in header] for entry in catalogue]
    return write_table(sheet_format, header, rows, "Troops")


def read_troop_sheet(raw: bytes, file: str, *, allow_others: bool = True) -> TroopSheet:
    """Refuses a sheet for all its wrong rows at once. Without `allow_others`, an unknown column is wrong too."""
    table, faults = Spreadsheet(raw, file).table(_COLUMNS, allow_others=allow_others), Faults()
    first_rows: dict[str, int] = {}
    catalogue = []
    for row in table.rows:
        with faults.noted():
            entry = _unit_type(row)
            if (first := first_rows.setdefault(fold(entry.name), row.number)) != row.number:
                raise row.error("name", f'"{entry.name}" is already in row {first}')
            catalogue.append(entry)
    faults.raise_any()
    if not catalogue:
        raise InputError("there are no unit types below the header", file=file)
    check_catalogue(catalogue)
    return TroopSheet(tuple(catalogue), tuple(table.unread))


def _name(row: Row) -> str:
    """On one line, however its cell was wrapped."""
    name = " ".join(row.text("name").split())
    if not is_printable(name):
        raise row.error("name", f"the name {name!r} holds a control character")
    return name


def _unit_type(row: Row) -> UnitType:
    kind = cast(UnitKind, row.choice("kind", get_args(UnitKind), "squad"))
    entry = UnitType(
        name=_name(row),
        kind=kind,
        sgp=row.integer("sgp"),
        men=row.integer("men") if kind == "squad" else row.integer("men", 1) or 1,
        droids=row.flag("droids"),
        troops=row.integer("troops", 0),
        attack=row.integer("attack", 0),
        body=row.integer("body", 0),
        comm_link=row.flag("comm link"),
        space_armour=row.flag("space armour"),
        officer=row.flag("officer"),
        boards=row.flag("boards"),
        army=row.text("army", ""),
        estimate=row.flag("estimate"),
        notes=row.text("notes", ""),
    )
    try:
        check_unit_type(entry)
    except InputError as error:
        raise error.within(file=row.file, place=f"row {row.number}") from None
    return entry
