"""Files from every release still load. `contents.py` says what they hold."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from campaign.services.history.exports import import_campaign
from tests.formats import contents
from tests.sites import ROOT

FOLDER = Path(__file__).parent


@pytest.mark.parametrize("export", sorted(FOLDER.glob("campaign-*.json.gz")), ids=lambda path: path.name)
def test_an_old_export_imports_and_plays_on(export, make_user):
    referee = make_user("referee")
    contents.check_campaign(import_campaign(referee, export.read_bytes()), referee)


@pytest.mark.processes
@pytest.mark.parametrize("backup", sorted(FOLDER.glob("site-*.zip")), ids=lambda path: path.name)
def test_an_old_database_restores_over_a_damaged_one_and_plays_on(backup, tmp_path):
    environment = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    environment |= {"HIGHGROUND_HOME": str(tmp_path), "DJANGO_SETTINGS_MODULE": "config.settings"}
    (tmp_path / "site.sqlite3").write_text("scribbled over " * 100)

    def python(*words):
        finished = subprocess.run([sys.executable, *words], cwd=ROOT, env=environment, capture_output=True, text=True)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    restored = json.loads(python("-m", "config", "restore", backup, "--json"))
    assert Path(restored["replaced"]).read_text().startswith("scribbled over")
    python("manage.py", "shell", "--command", "from tests.formats.contents import check_site; check_site()")


def test_the_next_files_to_be_kept_will_hold_every_kind_of_document(db):
    contents.fill_site()
    assert contents.models_with_no_document() == ["Rehearsal"]  # which lasts only until its turn is resolved
