import json
import re
from pathlib import Path

import pytest

from campaign.cli.main import main
from groundbridge.battlefield.missions import read_mission

VICTORY = """
mass = 72
boxes_lost = 6
units = [
  { name = "AT-AT", kind = "large-vehicle", troops = 40, attack = 12, body = 180 },
  { name = "First squad", kind = "squad", men = 10 },
  { name = "Droids", kind = "squad", men = 80, droids = true },
]
"""
FIGHTERS = """
zones = ["North ridge", "Echo base"]
squadrons = [
  { name = "Gold", fighters = 5, options = ["attack"], endurance = 1 },
  { name = "Blue", fighters = 6, options = ["torpedo"], endurance = 2, torpedoes_spent = true },
  { name = "Red", fighters = 6, endurance = 1 },
]
"""


@pytest.fixture
def run(tmp_path, capsys):
    def run_(command, text, *words):
        (tmp_path / "input.toml").write_text(text)
        status = main([command, str(tmp_path / "input.toml"), *words])
        return status, *capsys.readouterr()

    return run_


def test_losses_gives_the_source_example(run):
    status, out, _ = run("losses", VICTORY, "--dice", "6", "--json")
    report = json.loads(out)
    assert (status, report["spaces_lost"]) == (0, 15)
    assert report["units"] == [
        {"name": "AT-AT", "destroyed": False, "body_hits": 68, "seats_lost": 15},
        {"name": "First squad", "destroyed": False, "men_lost": 0},
        {"name": "Droids", "destroyed": False, "men_lost": 0},
    ]


def test_losses_uses_given_dice_first_and_then_rolls(run):
    dice = json.loads(run("losses", VICTORY, "--dice", "1,2, 3", "--json")[1])["dice"]
    assert (dice[:3], dice[-1]) == ([1, 2, 3], 6)


def test_losses_prints_its_working(run):
    assert "First squad rolls 6: hit, and lost whole (10 spaces)." in run("losses", VICTORY, "--dice", "1616")[1]


def test_air_support_shares_strikes_by_zone_and_kind(run):
    plan = json.loads(run("air-support", FIGHTERS, "--json")[1])
    assert plan["strikes"] == 3
    assert plan["by_zone"] == {"North ridge": 2, "Echo base": 1}
    assert plan["by_kind"] == {"strafe": 2, "light": 1, "heavy": 0}
    assert "Blue is left out: it has spent its torpedoes." in run("air-support", FIGHTERS)[1]


@pytest.mark.parametrize(
    ("command", "text", "words", "message"),
    [
        ("losses", VICTORY, ["--dice", "6,7"], '--dice: "7" is not the face of a die'),
        ("losses", VICTORY.replace("72", "17"), [], "input.toml: units: the load takes 90 spaces"),
        ("losses", VICTORY.replace(", body = 180", ""), [], "input.toml: units 1 (AT-AT): a vehicle needs body points"),
        ("losses", VICTORY.replace(", men = 10", ""), [], 'units 2 (First squad): "men" is missing'),
        ("air-support", FIGHTERS.replace("Echo base", "North ridge"), [], 'zones: "North ridge" is listed twice'),
        ("air-support", FIGHTERS.replace("5", "7"), [], "squadrons 1 (Gold), fighters: must be at most 6"),
        ("air-support", FIGHTERS.replace('"attack"', '"atack"'), [], 'did you mean "attack"'),
    ],
)
def test_bad_input_exits_with_2_and_names_the_place(run, command, text, words, message):
    status, out, err = run(command, text, *words)
    assert (status, out) == (2, "")
    assert message in err


def test_the_manuals_examples_run_as_printed(run):
    manual = (Path(__file__).parents[3] / "docs/reference/files/ground.md").read_text(encoding="utf-8")
    losses, fighters, mission = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert f"--dice 6\n{run('losses', losses, '--dice', '6')[1]}```" in manual
    assert "Light artillery strike by Gold (ace)" in run("air-support", fighters)[1]
    assert read_mission(mission.encode()).name == "The ford"
