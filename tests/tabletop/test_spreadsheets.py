import io
import re
import unicodedata
import zipfile

import openpyxl
import pytest

from tabletop.errors import InputError
from tabletop.spreadsheets import Column, Spreadsheet, write_csv, write_xlsx

COLUMNS = [Column("name", required=True), Column("income", aliases=("FTP",)), Column("has shipyard")]
CLEAN = "name,income,has shipyard\nCôte,1200,yes\nHoth,,no\n"


def read(raw):
    rows = Spreadsheet(raw, "map.csv").table(COLUMNS).rows
    return [(row.text("name"), row.integer("income", 0), row.flag("has shipyard")) for row in rows]


@pytest.mark.parametrize(
    "raw",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        f"```csv\n{CLEAN}```\n".encode(),
        unicodedata.normalize("NFD", CLEAN).encode(),
        "Nâme:,Income (FTP a turn),Has shipyard?\nCôte,1200,\u2713\nHoth,-,\u2013\n".encode(),
        CLEAN.replace("1200", "1.20E+03").encode(),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        ("sep=;\n" + CLEAN.replace(",", ";").replace("1200", "1.200,00")).encode(),
        "Our sector, 2026\n\n,NAME,FTP,Has_Shipyard,\n,Côte , 1 200,TRUE,\n,,,,\n,Hoth,,,\n".encode(),
        write_xlsx(["Name", "Income", "Has shipyard"], [["Côte", 1200.0, True], [], ["Hoth", None, False]]),
    ],
)
def test_a_table_as_people_save_it_reads_like_the_clean_one(raw):
    assert read(raw) == [("Côte", 1200, True), ("Hoth", 0, False)]


def test_a_workbook_that_understates_its_size_is_read_whole():
    source, copy = (
        zipfile.ZipFile(io.BytesIO(write_xlsx(["Name", "Income"], [["Hoth", 1], ["Endor", 2]]))),
        io.BytesIO(),
    )
    with zipfile.ZipFile(copy, "w") as book:
        for name in source.namelist():
            part = re.sub(rb"<dimension [^>]*>", b"", source.read(name))
            book.writestr(name, part.replace(b"<sheetViews", b'<dimension ref="A1:A2"/><sheetViews'))
    assert read(copy.getvalue()) == [("Hoth", 1, False), ("Endor", 2, False)]


def test_a_column_past_the_limit_is_refused_and_not_dropped():
    gap = [None] * 250
    with pytest.raises(InputError, match="over the limit of 200 columns"):
        read(write_xlsx(["Name", *[""] * 250, "Income"], [["Hoth", *gap, 5]]))
    with pytest.raises(InputError, match='"5" lies beyond the last column'):
        read(write_xlsx(["Name"], [["Hoth", *gap, 5]]))


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b"name,incme\nHoth,1", 'map.csv: row 1: unknown column "incme"; did you mean "income"?'),
        (b"income\n1", 'map.csv: row 1: the column "name" is missing'),
        (b"name,income\nHoth,1.5", 'map.csv: row 2, column "income": expected a whole number, not "1.5"'),
        (b"name,income\nHoth,1,5", 'map.csv: row 2: "5" lies beyond the last column'),
        (b"", "map.csv: the file is empty"),
        (b"a,b\n1,2", "map.csv: no header row"),
        (b"name,player\nHoth,Sue", 'map.csv: row 1: unknown column "player"'),
        (b"name,income,FTP\nHoth,1,2", 'map.csv: row 1: the column "income" is there twice'),
        (b"PK\x03\x04 cut short", "map.csv: not a readable .xlsx workbook"),
    ],
)
def test_a_bad_table_is_refused_by_row_and_column(raw, message):
    with pytest.raises(InputError) as refusal:
        read(raw)
    assert str(refusal.value).startswith(message)


def test_text_that_looks_like_a_formula_stays_text_and_reads_back():
    as_csv, as_xlsx = (write(["name"], [["=1+1"]]) for write in (write_csv, write_xlsx))
    assert b"'=1+1" in as_csv
    assert openpyxl.load_workbook(io.BytesIO(as_xlsx)).active["A2"].data_type == "s"
    assert read(as_csv) == read(as_xlsx) == [("=1+1", 0, False)]
