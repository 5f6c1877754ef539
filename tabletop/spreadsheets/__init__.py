"""Reading and writing tables as CSV and xlsx, the way spreadsheets really save them."""

from tabletop.spreadsheets.faults import Faults, SheetError
from tabletop.spreadsheets.rows import Row
from tabletop.spreadsheets.tables import Column, SheetTable, Spreadsheet
from tabletop.spreadsheets.writing import MEDIA_TYPES, Cell, SheetFormat, write_csv, write_table, write_xlsx

__all__ = [
    "MEDIA_TYPES",
    "Cell",
    "Column",
    "Faults",
    "Row",
    "SheetError",
    "SheetFormat",
    "SheetTable",
    "Spreadsheet",
    "write_csv",
    "write_table",
    "write_xlsx",
]
