import json

import pytest

from campaign.cli.main import main
from spacebattle.catalogue import NAVIES, starter_designs
from spacebattle.construction import as_subship, price_ship, price_squadron
from spacebattle.files.design_files import load_designs, write_designs
from tabletop.errors import InputError

EDITIONS = ("crossover", "ft2", "fleetbook")
BATTLE_FILE = """
[[ships]]
name = "Heavy cruiser"
mass = 32
thrust = 4
systems = [
  { type = "battery-a", arcs = "PFS" },
  { type = "Battery B", arcs = "pfs", count = 3 },
  { type = "screen" },
  { type = "ADAF" },
  { type = "pdaf" },
]

[[ships]]
name = "Too quick"
mass = 10
thrust = 10

[[squadrons]]
name = "X-Wing"
options = ["hyperspace", "long-range", "heavy"]

[[sides]]
name = "Blue"
ships = [{ design = "Heavy cruiser", count = 2 }]
"""


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("navy", NAVIES)
def test_the_starter_catalogue_is_legal_under_the_same_names_in_every_edition(navy, edition):
    designs = starter_designs(navy, edition, ("subships",))
    (subship,) = set(designs.ships) - set(starter_designs(navy, edition).ships)
    assert as_subship(subship) == subship
    assert [ship.name for ship in designs.ships if ship != subship] == [one.name for one in starter_designs(navy).ships]
    assert {ship.hull for ship in designs.ships} == {"warship", "amphibious", "base"}
    assert [problem for ship in designs.ships for problem in price_ship(ship, designs.ruleset).problems] == []
    assert all(price_squadron(squadron, designs.ruleset).legal for squadron in designs.squadrons)


@pytest.mark.parametrize("form", ["toml", "json"])
@pytest.mark.parametrize("edition", EDITIONS)
def test_designs_read_back_as_written(edition, form):
    designs = starter_designs("empire", edition)
    assert load_designs(write_designs(designs, form)).designs == designs


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        (
            '"screen"',
            '"scren"',
            'f.toml: ships 1 (Heavy cruiser), systems 3: unknown system "scren"; did you mean "screen"?',
        ),
        ('"PFS"', '"PFX"', 'unknown arc "X" in "PFX"; use F, S, A, P'),
        ('"PFS"', '"PFF"', "arc F is named twice"),
        ("thrust = 4", "thurst = 4", 'did you mean "thrust"?'),
        ("mass = 32", "mass = 0", "must be at least 1"),
    ],
)
def test_a_slip_is_refused_with_its_place(right, wrong, message):
    with pytest.raises(InputError) as refusal:
        load_designs(BATTLE_FILE.replace(right, wrong).encode(), "f.toml")
    assert message in str(refusal.value)


def test_price_reads_a_battle_file_and_reports_an_illegal_design(tmp_path, capsys):
    path = tmp_path / "battle.toml"
    path.write_text(BATTLE_FILE)
    assert main(["price", str(path), "--rules", "ft2", "--json"]) == 0
    cruiser, quick, x_wing = json.loads(capsys.readouterr().out)
    assert (cruiser["points"], cruiser["legal"], cruiser["hull_boxes"], cruiser["troop_spaces"]) == (238, True, 16, 0)
    assert quick["problems"] == ["FT4: Thrust 10 is over the limit of 8."]
    assert x_wing["points"] == 62
    assert main(["price", str(path)]) == 0
    assert "Too quick: 55 points, legal" in capsys.readouterr().out


def test_price_exits_2_on_a_file_with_no_designs(tmp_path, capsys):
    path = tmp_path / "none.toml"
    path.write_text('rules = "ft2"')
    assert main(["price", str(path)]) == 2
    assert "none.toml: the file holds no ships and no squadrons" in capsys.readouterr().err


def test_a_battle_files_settings_reach_its_prices():
    imported = load_designs(f"{BATTLE_FILE}\n[settings]\naft_mount_adds_mass = false".encode())
    assert not imported.ruleset.aft_mount_adds_mass
