"""Reading and writing tables as CSV and xlsx, the way spreadsheets really save them."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter

from spacebattle.conversion import fold
from spacebattle.documents import MAX_FILE_BYTES, decode_text
from spacebattle.errors import InputError, unknown_name

Cell = str | int | float | bool | None
_Grid = list[list[str]]

MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_UNPACKED_BYTES = 50_000_000

_DELIMITERS = ",;\t|"
_HEADER_SEARCH_ROWS = 30
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_YES = {"yes", "y", "true", "1", "x", "ja", "oui", "wahr", "vrai"}
_NO = {"no", "n", "false", "0", "-", "nein", "non", "falsch", "faux"}
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[.,' ])\d{3}((?P=mark)\d{3})*(?P<fraction>(?!(?P=mark))[.,]\d+)?")
_PLAIN = re.compile(r"[+-]?\d{1,15}([.,]\d{1,20})?([eE]\+?0?\d)?")


@dataclass(frozen=True)
class Column:
    """A column to look for, under its name or any alias, in any letter case."""

    name: str
    required: bool = False
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Row:
    """One row below the header. Every getter refuses a bad cell by file, row and column."""

    file: str
    number: int
    cells: dict[str, str]

    def error(self, column: str, cause: str) -> InputError:
        return InputError(cause, file=self.file, place=f'row {self.number}, column "{column}"')

    def text(self, column: str, default: str | None = None) -> str:
        """The cell's text. With no `default`, an empty cell is an error."""
        if value := self.cells.get(column, ""):
            return value
        if default is None:
            raise self.error(column, "the cell is empty")
        return default

    def integer(self, column: str, default: int | None = None) -> int:
        if default is not None and not self.cells.get(column):
            return default
        written = self.text(column)
        digits = written.replace("\u2212", "-")
        # In a column of whole numbers, 1.200 and 1,200 can only be grouped thousands.
        if grouped := _GROUPED.fullmatch(digits):
            digits = digits.replace(grouped["mark"], "")
        if not _PLAIN.fullmatch(digits) or (value := Fraction(digits.replace(",", "."))).denominator != 1:
            raise self.error(column, f'expected a whole number, not "{written}"')
        return int(value)

    def flag(self, column: str, default: bool = False) -> bool:
        written = self.cells.get(column, "")
        if not written:
            return default
        if written.casefold() not in _YES | _NO:
            raise self.error(column, f'expected yes or no, not "{written}"')
        return written.casefold() in _YES

    def choice(self, column: str, choices: Iterable[str], default: str | None = None) -> str:
        if default is not None and not self.cells.get(column):
            return default
        written, by_folded = self.text(column), {fold(choice): choice for choice in choices}
        if fold(written) not in by_folded:
            raise self.error(column, unknown_name(column, written, by_folded.values()))
        return by_folded[fold(written)]


def read_table(raw: bytes, file: str, columns: Sequence[Column]) -> list[Row]:
    """The rows of a CSV file, or of the workbook sheet that has these columns.

    Titles above the header, empty rows and empty columns are passed over. A heading that is not one of `columns` is
    refused, so that a misspelt column is never dropped in silence.
    """
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"the file is over the limit of {MAX_FILE_BYTES // 1_000_000} MB", file=file)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("this is an old .xls or a locked workbook; save it as .xlsx or CSV", file=file)
    names = {fold(name): column.name for column in columns for name in (column.name, *column.aliases)}
    best: tuple[int, int, _Grid] = (0, 0, [])
    for grid in _sheets(raw, file) if raw.startswith(b"PK\x03\x04") else _readings(raw, file):
        for index, cells in enumerate(grid[:_HEADER_SEARCH_ROWS]):
            if (found := len({names[fold(cell)] for cell in cells if fold(cell) in names})) > best[0]:
                best = (found, index, grid)
    found, header_index, grid = best
    if not found:
        raise InputError(f"no header row; expected the columns {', '.join(c.name for c in columns)}", file=file)
    headings = _headings(grid[header_index], names, columns, file, header_index + 1)
    return list(_rows(grid, header_index, headings, file))


def _headings(cells: list[str], names: dict[str, str], columns: Sequence[Column], file: str, row: int) -> list[str]:
    headings: list[str] = []
    for cell in cells:
        if cell and fold(cell) not in names:
            raise InputError(unknown_name("column", cell, set(names.values())), file=file, place=f"row {row}")
        heading = names[fold(cell)] if cell else ""
        if heading and heading in headings:
            raise InputError(f'the column "{heading}" is there twice', file=file, place=f"row {row}")
        headings.append(heading)
    for column in columns:
        if column.required and column.name not in headings:
            raise InputError(f'the column "{column.name}" is missing', file=file, place=f"row {row}")
    return headings


def _rows(grid: _Grid, header_index: int, headings: list[str], file: str) -> Iterator[Row]:
    for number, cells in enumerate(grid[header_index + 1 :], header_index + 2):
        if not any(cells) or cells == grid[header_index]:
            continue
        if stray := next((cell for cell in cells[len(headings) :] if cell), None):
            cause = f'"{stray}" lies beyond the last column; put quotes round a cell that holds the separator'
            raise InputError(cause, file=file, place=f"row {number}")
        yield Row(file, number, {heading: cell for heading, cell in zip(headings, cells, strict=False) if heading})


def _readings(raw: bytes, file: str) -> Iterator[_Grid]:
    """The text split at each delimiter in turn. The right one is the one that finds the header."""
    text = decode_text(raw, file)
    for delimiter in _DELIMITERS:
        try:
            yield _grid(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), file)
        except csv.Error as error:
            raise InputError(f"not readable as CSV ({error})", file=file) from error


def _sheets(raw: bytes, file: str) -> list[_Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"the workbook unpacks to over {MAX_UNPACKED_BYTES // 1_000_000} MB", file=file)
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
        return [_grid(sheet.iter_rows(values_only=True, max_col=MAX_COLUMNS), file) for sheet in book.worksheets]
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError("not a readable .xlsx workbook; save it again as .xlsx or CSV", file=file) from error


def _grid(rows: Iterable[Sequence[object]], file: str) -> _Grid:
    grid: _Grid = []
    for number, row in enumerate(rows, 1):
        cells = ["" if cell is None else _cell_text(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if number <= MAX_ROWS:
            grid.append(cells)
        elif cells:
            raise InputError(f"the table is over the limit of {MAX_ROWS:,} rows", file=file)
    return grid


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    text = unicodedata.normalize("NFC", str(cell))
    text = re.sub("[\u00a0\u202f]", " ", text).replace("\u200b", "").strip()
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA_STARTS) else text


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. Text that looks like a formula gets a leading apostrophe."""
    out = io.StringIO()
    writer = csv.writer(out)
    for row in (header, *rows):
        writer.writerow([f"'{c}" if isinstance(c, str) and c.startswith(_FORMULA_STARTS) else _plain(c) for c in row])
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
