"""A CSV file or a workbook as grids of text."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import openpyxl

from tabletop.documents import MAX_FILE_BYTES, document_text
from tabletop.errors import InputError
from tabletop.spreadsheets.writing import FORMULA_STARTS

MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_UNPACKED_BYTES = 50_000_000

_MOST_CELLS = 5 * MAX_ROWS * MAX_COLUMNS
"""Empty ones included, since one far cell makes a row 16,384 wide."""
_DELIMITERS = ",;\t|"
_ZIP = b"PK\x03\x04"
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]
    sheet: str = ""
    """Its name, in a workbook."""


def read_grids(raw: bytes, file: str) -> list[Grid]:
    """A workbook's sheets, or a text split at each delimiter in turn. The right one is the one with the header."""
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"the file is over the limit of {MAX_FILE_BYTES // 1_000_000} MB", file=file)
    if raw.startswith(_OLD_WORKBOOK):
        raise InputError("this is an old .xls or a locked workbook; save it as .xlsx or CSV", file=file)
    return _sheets(raw, file) if raw.startswith(_ZIP) else _readings(raw, file)


def _readings(raw: bytes, file: str) -> list[Grid]:
    try:
        text = document_text(raw)
    except InputError as error:
        raise error.within(file=file) from error
    readers = (csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True) for mark in _DELIMITERS)
    try:
        return [Grid(_rows(reader, file)) for reader in readers]
    except csv.Error as error:
        raise InputError(f"not readable as CSV ({error})", file=file) from error


def _sheets(raw: bytes, file: str) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"the workbook unpacks to over {MAX_UNPACKED_BYTES // 1_000_000} MB", file=file)
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs understate a sheet's size
        return [Grid(_rows(sheet.iter_rows(values_only=True), file), sheet.title) for sheet in book.worksheets]
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError("not a readable .xlsx workbook; save it again as .xlsx or CSV", file=file) from error


def _rows(rows: Iterable[Sequence[object]], file: str) -> list[list[str]]:
    grid: list[list[str]] = []
    cell_count = 0
    for number, row in enumerate(rows, 1):
        if (cell_count := cell_count + len(row)) > _MOST_CELLS:
            raise InputError(f"the table is over the limit of {MAX_ROWS:,} rows of {MAX_COLUMNS} columns", file=file)
        # A workbook with formatting down a whole column has a million empty rows.
        cells = [] if row.count(None) == len(row) else ["" if cell is None else _cell_text(cell) for cell in row]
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
    return text[1:] if text.startswith("'") and text[1:].startswith(FORMULA_STARTS) else text
