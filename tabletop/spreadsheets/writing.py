"""Writing a table that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Literal

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter

Cell = str | int | float | bool | None
SheetFormat = Literal["csv", "xlsx"]

MEDIA_TYPES: dict[SheetFormat, str] = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_table(form: SheetFormat, header: Sequence[str], rows: Iterable[Sequence[Cell]], title: str) -> bytes:
    return write_csv(header, rows) if form == "csv" else write_xlsx(header, rows, title)


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. Text that looks like a formula gets a leading apostrophe."""
    out = io.StringIO()
    writer = csv.writer(out)
    for row in (header, *rows):
        writer.writerow([f"'{c}" if isinstance(c, str) and c.startswith(FORMULA_STARTS) else _plain(c) for c in row])
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[Cell]], title: str = "Sheet") -> bytes:
    """A one-sheet workbook in which text is stored as text, never as a formula."""
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = title
    sheet.freeze_panes = "A2"
    for number, row in enumerate((header, *rows), 1):
        for index, value in enumerate(map(_plain, row), 1):
            cell = sheet.cell(number, index, ILLEGAL_CHARACTERS_RE.sub("", value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type = "s"
            column = sheet.column_dimensions[get_column_letter(index)]
            column.width = min(60, max(column.width, len(str(value)) + 2))
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _plain(cell: Cell) -> Cell:
    return ("yes" if cell else "no") if isinstance(cell, bool) else cell
