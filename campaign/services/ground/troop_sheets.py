"""A troop catalogue as a spreadsheet."""

from collections.abc import Sequence
from typing import Literal, cast, get_args

from campaign.spreadsheets import Cell, Column, Row, read_table, write_csv, write_xlsx
from groundbridge.catalogue import check_catalogue, check_unit_type
from groundbridge.troops import UnitKind, UnitType
from spacebattle.conversion import fold
from spacebattle.errors import InputError

SheetFormat = Literal["csv", "xlsx"]
MEDIA_TYPES: dict[SheetFormat, str] = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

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


def write_troop_sheet(catalogue: Sequence[UnitType], sheet_format: SheetFormat) -> bytes:
    header = [column.name for column in _COLUMNS]
    rows: list[list[Cell]] = [[getattr(entry, name.replace(" ", "_")) for name in header] for entry in catalogue]
    return write_csv(header, rows) if sheet_format == "csv" else write_xlsx(header, rows, "Troops")


def read_troop_sheet(raw: bytes, file: str) -> tuple[UnitType, ...]:
    first_rows: dict[str, int] = {}
    catalogue = []
    for row in read_table(raw, file, _COLUMNS):
        entry = _unit_type(row)
        if (first := first_rows.setdefault(fold(entry.name), row.number)) != row.number:
            raise row.error("name", f'"{entry.name}" is already in row {first}')
        catalogue.append(entry)
    if not catalogue:
        raise InputError("there are no unit types below the header", file=file)
    check_catalogue(catalogue)
    return tuple(catalogue)


def _unit_type(row: Row) -> UnitType:
    kind = cast(UnitKind, row.choice("kind", get_args(UnitKind), "squad"))
    entry = UnitType(
        name=row.text("name"),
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
