import json

import pytest
from msgspec import Struct

from spacebattle.ships.designs import ShipDesign
from tabletop.documents import load_document, read_document
from tabletop.errors import InputError


class Yard(Struct, forbid_unknown_fields=True):
    ships: tuple[ShipDesign, ...]


CLEAN = '[[ships]]\nname = "Épée"\nhull = "amphibious"\nmass = 32\ntroop_mass = 7.5\n'
EXPECTED = Yard((ShipDesign(name="Épée", hull="amphibious", mass=32, troop_mass=7.5),))


@pytest.mark.parametrize(
    "raw",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        f"```toml\n{CLEAN}```\n".encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("É", "E\u0301").encode(),
        CLEAN.replace("troop_mass", "Troop-Mass").replace("amphibious", "Amphibious ").encode(),
        CLEAN.replace("32", '"32"').replace("7.5", '"7,5"').encode(),
        json.dumps({"ships": [{"name": "Épée", "hull": "amphibious", "mass": 32.0, "troop_mass": 7.5}]}).encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(raw):
    assert load_document(raw, Yard) == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("mass = 32", "mas = 32"), 'ships 1 (Épée): unknown key "mas"; did you mean "mass"?'),
        (CLEAN.replace("mass = 32\n", ""), 'ships 1 (Épée): "mass" is missing'),
        (CLEAN.replace("32", "3.5"), "ships 1 (Épée), mass: expected a whole number, not 3.5"),
        (CLEAN.replace("32", "nan"), "ships 1 (Épée), mass: the number is out of range"),
        (CLEAN.replace("amphibious", "amfibious"), 'hull: unknown value "amfibious"; did you mean "amphibious"?'),
        (CLEAN.replace("7.5", '"1,500"'), "could be thousands or a fraction"),
        (CLEAN.replace('"Épée"', "\u201cÉpée\u201d"), "line 2, column 8: not valid TOML (invalid value); use straight"),
        ('// ours\n{"ships": []}', "line 1, column 1: not valid JSON"),
        ('{"ships": [}', "line 1, column 12: not valid JSON"),
        ('{"ships": [], "ships": []}', 'the key "ships" is given twice'),
        ('{"ships":' + "[" * 5000, "nested more than 40 deep"),
        (CLEAN.replace("7.5", "7,5"), "write a fraction with a point"),
        (CLEAN.replace("mass = 32", "mass =\u00a032"), "line 4, column 7: not valid TOML (invalid value); retype"),
        (CLEAN.replace("Épée", " "), "ships 1, name: must not be empty"),
        (CLEAN.replace("Épée", "x" * 101), "name: may have at most 100 characters, not 101"),
        ('{"ships": [{"name": "A", "mass": 2},\n]}', "take out the comma after the last item"),
        ('{"ships": [] // none\n}', "take the comment out"),
        (" \n", "the file is empty"),
    ],
)
def test_a_bad_file_is_refused_by_file_place_and_cause(text, message):
    with pytest.raises(InputError) as refusal:
        load_document(text.encode(), Yard, "yard.toml")
    assert str(refusal.value).startswith("yard.toml: ")
    assert message in str(refusal.value)


def test_curly_quotes_inside_a_name_are_not_blamed_for_another_fault():
    with pytest.raises(InputError, match=r"\(invalid value\)$"):
        load_document('name = ["\u201cA\u201d", nonsense]'.encode(), Yard)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.toml: no such file"):
        read_document(tmp_path / "gone.toml", Yard)
