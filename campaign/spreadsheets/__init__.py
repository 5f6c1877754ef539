"""Reading and writing tables as CSV and xlsx, the way spreadsheets really save them."""

from campaign.spreadsheets.faults import Faults, SheetError
from campaign.spreadsheets.grids import MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES
from campaign.spreadsheets.rows import Row
from campaign.spreadsheets.tables import Column, Spreadsheet, Table, read_table
from campaign.spreadsheets.writing import MEDIA_TYPES, Cell, SheetFormat, write_csv, write_table, write_xlsx

__all__ = [
    "MAX_COLUMNS",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "MEDIA_TYPES",
    "Cell",
    "Column",
    "Faults",
    "Row",
    "SheetError",
    "SheetFormat",
    "Spreadsheet",
    "Table",
    "read_table",
    "write_csv",
    "write_table",
    "write_xlsx",
]
