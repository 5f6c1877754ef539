"""Files from every release still load. Each holds the demo with its first ground battle open."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from campaign.services import battles, replays, views
from campaign.services.access import access_to, battle_access
from campaign.services.exports import import_campaign
from tests.sites import ROOT

FOLDER = Path(__file__).parent
PLAY_ON = """
import json
from django.apps import apps
from campaign.services import battles, demo, jobs
from campaign.services.access import battle_access

for model in apps.get_models():
    list(model.objects.all())
campaign = demo.demo_campaign()
for battle in campaign.battles.unsettled():
    battles.settle_by_engine(battle_access(demo.demo_seats(campaign)["Referee"], campaign.slug, battle.id))
while jobs.run_next():
    pass
campaign.refresh_from_db()
print(json.dumps([campaign.turn, campaign.battles.filter(kind="space").exists()]))
"""


@pytest.mark.parametrize("export", sorted(FOLDER.glob("campaign-*.json.gz")), ids=lambda path: path.name)
def test_an_old_export_imports_and_plays_on(export, make_user, run_jobs):
    referee = make_user("referee")
    campaign = import_campaign(referee, export.read_bytes())
    fought = campaign.battles.filter(kind="space").first()
    assert replays.replay_of(battle_access(referee, campaign.slug, fought.id)).frames

    for battle in campaign.battles.unsettled():
        battles.settle_by_engine(battle_access(referee, campaign.slug, battle.id))
    run_jobs()
    assert views.view_of(access_to(referee, campaign.slug), "empire").turn == 2


@pytest.mark.processes
@pytest.mark.parametrize("backup", sorted(FOLDER.glob("site-*.zip")), ids=lambda path: path.name)
def test_an_old_database_restores_over_a_damaged_one_and_plays_on(backup, tmp_path):
    environment = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    environment |= {"HIGHGROUND_HOME": str(tmp_path), "DJANGO_SETTINGS_MODULE": "config.settings"}
    (tmp_path / "site.sqlite3").write_text("scribbled over " * 100)

    def python(*words):
        finished = subprocess.run([sys.executable, *words], cwd=ROOT, env=environment, capture_output=True, text=True)
        assert finished.returncode == 0, finished.stderr
        return json.loads(finished.stdout)

    restored = python("-m", "config", "restore", backup, "--json")
    assert Path(restored["replaced"]).read_text().startswith("scribbled over")
    assert python("manage.py", "shell", "--verbosity", "0", "--command", PLAY_ON) == [2, True]
