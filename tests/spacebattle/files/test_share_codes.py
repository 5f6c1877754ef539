"""The codes here were packed by lz-string 1.5.0, the JavaScript library that the builder uses."""

import pytest

from spacebattle.files import share_codes
from spacebattle.files.design_files import load_designs
from tabletop.errors import InputError

CODE = (
    "N4IgdghgtgpiBcICTAXA9gSwDYwASFAyXQXg3AAvZABoQoIBnGhARgAZKALAVyywVAAdMwKevACsAX0o0AnjRQwowgNqhIsBCAAmAJwwA3OJRSst7WQ"
    "gAsEldDiIAZim5XwN9XYxaYAYTSCtaJwBdSgB3GAh+MCVrNUReDXoxQLEgA"
)
LONG_NAME = "N4IgdghgtgpiBcILJat6Oa9nu-4MKOJNLPIsquptrvocaeZdbfY86+597-4GChwkaLHiJkqdJmy58hYqXKVqteo2at2nbu0gAvkA"


@pytest.mark.parametrize(
    "text",
    [
        CODE,
        CODE.replace("+", " "),
        f"https://builder.example/?ship={CODE.replace('+', '%2B')}",
        f"https://builder.example/?theme=dark&ship={CODE}#sheet",
        f" {CODE}\r\n\r\n{CODE}\r\n",
    ],
)
def test_a_code_or_a_link_gives_its_ship(text):
    ships = load_designs(text.encode()).designs.ships
    assert len(ships) == text.count("N4Ig")
    assert {(ship.name, ship.mass, ship.thrust, ship.hull_boxes) for ship in ships} == {("Étoile ★ 🚀", 10, 4, 5)}


@pytest.mark.parametrize("second", [CODE[:-9], CODE[:40] + CODE[43:], "N4%", "and one more"])
def test_a_damaged_code_is_refused_with_its_line(second):
    with pytest.raises(InputError, match=r"codes\.txt: line 2: the share code is cut short or damaged"):
        load_designs(f"{CODE}\n{second}".encode(), "codes.txt")


@pytest.mark.parametrize(
    "line", [f"{CODE} {CODE}", f"{CODE}, {CODE}", f"https://builder.example/?ship={CODE} and one more"]
)
def test_nothing_after_a_code_is_dropped_unread(line):
    with pytest.raises(InputError, match="line 1: something follows the share code; give each code a line of its own"):
        load_designs(line.encode())


def test_codes_unpack_no_further_than_the_limit_on_a_file(monkeypatch):
    monkeypatch.setattr(share_codes, "MAX_FILE_BYTES", 5000)
    assert share_codes.read_share_codes(LONG_NAME) == [{"name": "a" * 3000}]
    with pytest.raises(InputError, match="line 2: the share codes unpack to more than the limit"):
        share_codes.read_share_codes(f"{LONG_NAME}\n{LONG_NAME}")
