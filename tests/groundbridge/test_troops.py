from fractions import Fraction

import msgspec
import pytest

from groundbridge.troops.catalogue import check_catalogue, check_unit_type, find_type
from groundbridge.troops.starters import STARTER_CATALOGUE
from groundbridge.troops.units import Casualty, Unit, UnitType, marines, survivors
from tabletop.errors import InputError
from tests.groundbridge.forces import squad, starter, vehicle


@pytest.mark.parametrize(
    ("unit", "spaces"),
    [
        (squad("men", 7), 7),
        (squad("droids", 7, droids=True), Fraction(7, 2)),
        (starter("Rebel hero"), 1),
        (vehicle("carrier", troops=40, attack=12), 40),
        (vehicle("tank", troops=2, attack=9), 9),
        (starter("Stormtrooper squad", men_lost=3), 5),
        (starter("AT-AT", body_hits=68, seats_lost=15), 40),
    ],
)
def test_x5_spaces(unit, spaces):
    assert unit.spaces == spaces


def test_x5_a_hero_takes_a_whole_space_even_if_a_droid():
    astromech = UnitType(name="Astromech", kind="hero", sgp=100, droids=True)
    assert astromech.spaces == Unit(id="r2", name="R2", type=astromech).spaces == 1


def test_wounds_add_up_from_battle_to_battle():
    walker = starter("AT-AT")
    wound = Casualty(unit=walker.id, body_hits=68, seats_lost=15)
    (twice,) = survivors(survivors([walker], [wound]), [wound])
    assert (twice.strength, twice.seats, twice.sgp) == (44, 10, 245)
    assert survivors([twice], [wound]) == ()
    assert msgspec.json.decode(msgspec.json.encode(twice), type=Unit) == twice


def test_x15_a_shuttle_has_a_hit_for_each_hundred_sgp_rounded_up():
    assert vehicle("shuttle", "shuttle", troops=20, sgp=410).shuttle_hits == 5


def test_x16_only_infantry_and_the_at_pt_are_marines():
    party = marines(map(starter, ["Rebel boarding squad", "Rebel trooper squad", "AT-PT", "AT-ST", "AT-AT"]))
    assert (party.sgp, party.armoured_sgp) == (350 + 240 + 200, 350)


def test_the_starters_are_usable_and_labelled_as_estimates():
    check_catalogue(STARTER_CATALOGUE)
    assert all(unit_type.estimate for unit_type in STARTER_CATALOGUE)
    for army in ("Empire", "Alliance"):
        assert len({unit_type.kind for unit_type in STARTER_CATALOGUE if unit_type.army == army}) == 5


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"sgp": 0}, "sgp must be from 1"),
        ({"kind": "large-vehicle", "attack": 4}, "needs body points"),
        ({"kind": "small-vehicle", "body": 4}, "needs troops or an attack factor"),
        ({"kind": "shuttle", "body": 4, "attack": 2}, "needs seats"),
        ({"troops": 8}, "a squad's size is its men"),
        ({"kind": "hero", "men": 2}, "only a squad has men"),
    ],
)
def test_an_unusable_type_is_refused_with_its_cause(fields, cause):
    with pytest.raises(InputError, match=cause):
        check_unit_type(UnitType(**{"name": "Odd", "sgp": 10, **fields}))


def test_a_misspelt_type_is_answered_with_the_nearest():
    with pytest.raises(InputError, match='did you mean "Stormtrooper squad"'):
        find_type("stormtroper squad", STARTER_CATALOGUE)
