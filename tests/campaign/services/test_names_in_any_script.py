import pytest

from campaign.services.setup.map_sheets import read_map
from campaign.strategy.orders import Refusal
from campaign.strategy.orders.draft import tidy_name
from campaign.strategy.starmap import StarMap, slug

JOINED = ["Crew 👩\u200d🚀", "ستاره\u200cها"]


def test_names_that_differ_by_a_mark_are_different_systems():
    names = ["バリ", "パリ", "ハリ", "काल", "कील", "Мой", "Мои", *JOINED]
    sheet = read_map([("map.csv", "\n".join(["Name", *names]).encode())], StarMap())
    assert [system.name for system in sheet.starmap.systems] == names


def test_a_latin_name_is_found_without_its_accents():
    assert slug("Süllust_(Hôth)") == slug("SULLUST  HOTH") == "sullust-hoth"


def test_a_fleet_may_have_joiners_in_its_name_but_not_only_those():
    assert [tidy_name(name) for name in JOINED] == JOINED
    with pytest.raises(Refusal):
        tidy_name("\u200d")
