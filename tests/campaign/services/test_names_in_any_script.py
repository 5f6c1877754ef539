import pytest

from campaign.services.ground.troop_sheets import read_troop_sheet
from campaign.services.setup.map_sheets import read_map
from campaign.strategy.orders import Refusal
from campaign.strategy.orders.draft import tidy_name
from campaign.strategy.state.starmap import StarMap
from tabletop.errors import InputError
from tabletop.slugs import slug

JOINED = ["Crew 👩\u200d🚀", "ستاره\u200cها"]


def test_names_that_differ_by_a_mark_are_different_systems():
    names = ["バリ", "パリ", "ハリ", "काल", "कील", "Мой", "Мои", *JOINED]
    sheet = read_map([("map.csv", "\n".join(["Name", *names]).encode())], StarMap())
    assert [system.name for system in sheet.starmap.systems] == names


def test_a_latin_name_is_found_without_its_accents():
    assert slug("Süllust_(Hôth)") == slug("SULLUST  HOTH") == "sullust-hoth"


def test_a_troop_type_may_have_joiners_or_a_wrapped_cell_but_no_control_character():
    def read(name):
        return read_troop_sheet(f'Name,Kind,SGP,Men\n"{name}",squad,50,5\n'.encode(), "troops.csv").types[0].name

    assert [read(name) for name in (*JOINED, "Snow\ntroopers")] == [*JOINED, "Snow troopers"]
    with pytest.raises(InputError, match=r'row 2, column "name".*control character'):
        read("\x1b[32mScouts")


def test_a_fleet_may_have_joiners_in_its_name_but_not_only_those():
    assert [tidy_name(name) for name in JOINED] == JOINED
    with pytest.raises(Refusal):
        tidy_name("\u200d")
