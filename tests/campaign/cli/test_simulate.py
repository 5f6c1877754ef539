import json
import os
import subprocess
import sys

import pytest

from tests.sites import ROOT

pytestmark = pytest.mark.processes


def start(*words, **environment):
    command = [sys.executable, "-m", "campaign.cli", "simulate", "--json", *words]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, cwd=ROOT, env=os.environ | environment, **pipes)


def test_bots_fight_in_space_and_on_the_ground_and_one_seed_gives_one_digest(tmp_path):
    words = ["--factions", "2", "--systems", "12", "--turns", "12", "--seed", "1"]
    runs = [start(*words, PYTHONHASHSEED=hash_seed, HIGHGROUND_HOME=str(tmp_path)) for hash_seed in ("1", "2")]
    outputs = [run.communicate() for run in runs]
    assert [run.returncode for run in runs] == [0, 0], outputs

    first, second = (json.loads(printed) for printed, _ in outputs)
    assert first["digest"] == second["digest"]
    assert min(first["space_battles"], first["ground_battles"], first["zones_captured"]) > 0
    assert list(tmp_path.iterdir()) == []


def test_an_impossible_size_is_refused_in_one_line():
    run = start("--factions", "1")
    printed, complaint = run.communicate()
    assert (run.returncode, printed, complaint.count("\n")) == (2, "", 1)
    assert "factions" in complaint
