import json
import tomllib

import pytest

from spacebattle import Battle, InputError
from spacebattle.construction import price_ship
from spacebattle.files.battle_files import load_battle
from spacebattle.scenarios import find_battle, scenario_names, scenario_setup

DESIGNS = """
[[ships]]
name = "Carrier"
mass = 40
thrust = 4
systems = [{ type = "fighter-bay", count = 2 }, { type = "battery-b", arcs = "PFS" }]
[[ships]]
name = "Fort"
hull = "base"
mass = 20
systems = [{ type = "fighter-bay" }]
[[ships]]
name = "Overloaded"
mass = 4
systems = [{ type = "battery-a", arcs = "F" }]
[[squadrons]]
name = "TIE"
[[squadrons]]
name = "X-Wing"
options = ["hyperspace", "long-range"]
[[squadrons]]
name = "Speeder"
options = ["speeder"]
"""
CARRIER = 'ships = [{ design = "Carrier" }]'
PLANET = 'planet = { name = "Hoth", zones = ["Ridge", "Echo"], holder = "blue" }'


def written(blue=CARRIER, top="", red_name="Red"):
    return f'{top}\n{DESIGNS}\n[[sides]]\nname = "Blue"\n{blue}\n[[sides]]\nname = "{red_name}"\n{CARRIER}\n'


def load(*args, edition=None, **kwargs):
    return load_battle(written(*args, **kwargs).encode(), "fight.toml", edition=edition)


def test_a_plain_file_gets_the_default_table():
    setup = load('ships = [{ design = "carrier", count = 2 }, { design = "Carrier", name = "Pride" }]')

    assert (setup.rules.edition, setup.separation, setup.velocity, setup.turn_limit) == ("crossover", 48, 4, 30)
    blue = setup.sides[0]
    assert (blue.captain, blue.doctrine.break_off_percent) == ("standard", 50)
    assert [(ship.id, ship.name) for ship in blue.ships] == [("a1", "Carrier 1"), ("a2", "Carrier 2"), ("a3", "Pride")]


def test_json_and_a_windows_save_read_like_the_clean_file():
    text = written()

    assert load_battle(json.dumps(tomllib.loads(text)).encode()) == load()
    assert load_battle(text.replace("\n", "\r\n").replace("design =", "Design =").encode("utf-16")) == load()


def test_x9_squadrons_fill_the_bays_first_and_hyperspace_ones_give_way():
    setup = load(CARRIER + '\nsquadrons = [{ design = "X-Wing", count = 2 }, { design = "TIE" }]')

    assert [(entry.name, entry.home) for entry in setup.sides[0].squadrons] == [
        ("X-Wing 1", "a1"),
        ("X-Wing 2", None),
        ("TIE", "a1"),
    ]


def test_x10_a_planet_holds_bases_speeders_and_landings():
    blue = """
    doctrine = { bombard = ["echo"], aggression = "Cautious" }
    ships = [{ design = "Carrier" }, { design = "Fort", zone = "ECHO" }]
    squadrons = [{ design = "Speeder" }]
    landings = [{ ship = "carrier", zone = "ridge", shuttle_hits = 3 }]
    """
    setup = load(blue, PLANET)

    side = setup.sides[0]
    assert (setup.planet.holder, side.ships[1].zone, side.squadrons[0].home) == ("Blue", "Echo", "a2")
    assert (side.landings[0].ship, side.landings[0].zone, side.doctrine.bombard) == ("a1", "Ridge", ("Echo",))
    assert Battle(setup).play().landings[0].id == "al1"


def test_u3_a_subship_pays_for_a_cloak():
    setup = load(
        'ships = [{ design = "Carrier", subship = true, crew_quality = 10, wolfpack = "A" }]', 'modules = ["subships"]'
    )

    hunter, plain = (side.ships[0] for side in setup.sides)
    assert (hunter.subship, hunter.crew_quality, hunter.wolfpack) == (True, 10, "A")
    assert price_ship(hunter.design).points - price_ship(plain.design).points == 80


def test_settings_and_the_edition_can_be_given():
    rules = load(top="settings = { turning-limit = false }", edition="FT2").rules

    assert (rules.edition, rules.turning_limit) == ("ft2", False)


def test_an_illegal_design_fights_only_when_allowed():
    assert load('ships = [{ design = "Overloaded" }]', "allow_illegal = true").sides[0].ships[0].name == "Overloaded"


@pytest.mark.parametrize(
    ("blue", "top", "message"),
    [
        ('ships = [{ design = "Carier" }]', "", 'sides 1 (Blue), ships 1: unknown ship design "Carier"; did you mean'),
        ('ships = [{ design = "Carrier", cuont = 2 }]', "", 'did you mean "count"'),
        ('ships = [{ design = "Carrier", count = 0 }]', "", "count: must be at least 1"),
        ('ships = [{ design = "Carrier", count = 600 }, { design = "Carrier", count = 600 }]', "", "limit of 1000"),
        ('ships = [{ design = "Carrier", crew_quality = 7 }]', "", "crew_quality"),
        ('ships = [{ design = "Carrier", subship = true }]', "", 'needs modules = ["subships"]'),
        ('ships = [{ design = "Carrier", boxes_lost = 20 }]', "", "boxes_lost: must be from 0 to 19"),
        ('ships = [{ design = "Carrier", placement = { x = 0, y = 0, course = 13 } }]', "", "placement, course"),
        ('ships = [{ design = "Overloaded" }]', "", '"Overloaded" breaks the crossover rules'),
        ('ships = [{ design = "Fort" }]', "", "a ground base needs a [planet]"),
        ('ships = [{ design = "Fort", zone = "Rigde" }]', PLANET, 'did you mean "Ridge"'),
        (CARRIER + '\nsquadrons = [{ design = "Speeder" }]', "", "needs an empty bay in a ground base"),
        (CARRIER + '\ncaptain = "chrage"', "", 'did you mean "charge"'),
        (CARRIER + "\ndoctrine = { break_off_percent = 0 }", "", "doctrine, break_off_percent: must be from 1 to 100"),
        ("", "", "sides 1 (Blue): it has no ships and no squadrons"),
        (CARRIER + '\n[[sides]]\nname = "Green"', "", "a battle needs two sides, not 3"),
        (CARRIER, "turn_limit = 0", "turn_limit: must be at least 1"),
        (CARRIER, "version = 2", "version"),
        (CARRIER, "settings = { turning_limt = false }", 'settings: unknown key "turning_limt"; did you mean'),
        (CARRIER, "asteroids = [{ x = 1, y = 2, diameter = -1 }]", "asteroids 1, diameter: "),
    ],
)
def test_a_bad_file_is_refused_with_its_name_place_and_cause(blue, top, message):
    with pytest.raises(InputError) as refusal:
        load(blue, top)

    assert str(refusal.value).startswith("fight.toml: ")
    assert message in str(refusal.value)


def test_two_sides_cannot_share_a_name():
    with pytest.raises(InputError, match="each side needs a name of its own"):
        load(red_name="BLUE")


@pytest.mark.parametrize("name", scenario_names())
def test_every_built_in_scenario_can_be_fought(name):
    assert Battle(scenario_setup(name)).play().turns > 0


def test_a_file_wins_over_a_scenario_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert find_battle("Line") == scenario_setup("line")

    (tmp_path / "line").write_text(written())

    assert find_battle("line") == load()
    with pytest.raises(InputError, match='no such file, and unknown scenario "planetfal"; did you mean "planetfall"'):
        find_battle("planetfal")
