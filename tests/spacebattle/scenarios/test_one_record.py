"""Only a scenario's own folder knows it."""

import re

import msgspec

from spacebattle.cues import NewTrack, Tether
from spacebattle.scenarios import all_scenarios, scenario_for
from spacebattle.scenarios.hoth.events import RunReport
from tests.sites import ROOT

PACKAGES = ("campaign", "config", "groundbridge", "spacebattle", "tabletop")
SOURCE = (".py", ".html", ".txt", ".js", ".css")
PIECES = {"hoth": ("falcon", "jedi", "jump zone", "tractor lock", "blockade-run[\"']\\W*[:)]")}
NAME_THE_PLANET = {"demo.py", "demo_map.py", "draft.py", "one_off_forms.py", "slugs.py"}


def own_words(scenario):
    """Its pieces, and as whole strings the ids of its actions and phases."""
    ids = [*(action.name for action in scenario.rules.actions), *scenario.phase_labels]
    return [*PIECES.get(scenario.name, ()), *(f"[\"']{one}[\"']" for one in ids)]


def test_no_scenario_or_piece_of_one_is_named_outside_its_folder():
    sources = [file for package in PACKAGES for file in (ROOT / package).rglob("*") if file.suffix in SOURCE]
    found = []
    for scenario in (scenario for scenario in all_scenarios() if scenario.rules):
        home = ROOT / "spacebattle" / "scenarios" / scenario.name.replace("-", "_")
        for file in sources:
            if home in file.parents or file == home.with_suffix(".py"):
                continue
            name = [] if file.name in NAME_THE_PLANET else [f"(?<![a-z]){scenario.name}"]
            words = re.findall("|".join([*name, *own_words(scenario)]), file.read_text(encoding="utf-8").lower())
            found += [f"{file.relative_to(ROOT)}: {word}" for word in words]
    assert sources and found == []


def test_every_scenario_introduces_itself_and_a_removed_one_adds_nothing():
    assert all(scenario.summary for scenario in all_scenarios())
    assert scenario_for("removed").markings == ()


def test_f8_a_lock_is_drawn_until_it_ends_and_a_floated_map_leaves_no_tracks():
    def cues(news):
        return scenario_for("hoth").all_cues(msgspec.to_builtins(RunReport(1, "F8", (), news=news, piece="destroyer")))

    assert cues("locked") == (Tether("falcon", "destroyer"),)
    assert cues("broke-free") == cues("lock-lost") == (Tether("falcon"),)
    assert (cues("floated"), cues("entered"), cues("hauled")) == ((NewTrack(),), (NewTrack("destroyer"),), ())
