import pytest

from tabletop.errors import InputError
from tabletop.text import Reading, is_printable, read_text


@pytest.mark.parametrize("name", ["Süllust", "D\u2019Qar", "Ærø \u2013 Øst", "€", "£", "é", "Großkreuzer ½", "ÀÉÎÕÜ"])
def test_a_short_western_file_is_read_right_in_unicode_or_from_excel(name):
    for text in (f"Name\n{name}\n", f"Name;Zones\n{name};3\n{name}x;4\n", f'name = "{name}"'):
        for encoding in ("utf_8", "utf_16", "utf_32", "cp1252"):
            assert read_text(text.encode(encoding)) == Reading(text, encoding)


def test_only_unicode_is_certain():
    assert read_text(b"Hoth").is_certain
    assert not read_text("Łódź".encode("cp1250")).is_certain


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ("Šťur".encode("cp1250"), "is not Unicode"),
        (b"Name\nHoth1\n\0\n\n", "NUL"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", "not a text file"),
    ],
)
def test_what_cannot_be_read_is_not_taken_for_utf_16(raw, cause):
    with pytest.raises(InputError, match=cause):
        read_text(raw)


def test_a_file_that_is_not_in_the_named_encoding_is_refused():
    with pytest.raises(InputError, match=r"ship\.toml: the text is not in the encoding utf-8"):
        read_text(b"\xa3", "ship.toml", "utf-8")


def test_joiners_are_printable_and_controls_are_not():
    assert all(map(is_printable, ["👩\u200d🚀", "می\u200cخواهم", "🏴\U000e0067\U000e007f"]))
    assert not any(map(is_printable, ["a\nb", "a\0", "a\u202eb", "\ud800"]))
