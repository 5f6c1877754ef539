"""A kept backup, restored to a site of its own."""

import json
import os
import subprocess
import sys
import zipfile

from tests.sites import ROOT


def restored(backup, home):
    """Returns what `restore` answered, and a function that runs Python in that site."""
    python = _python_in(home)
    answer = json.loads(python("-m", "campaign.cli", "restore", backup, "--json"))
    return answer, lambda code: python("manage.py", "shell", "--command", code)


def upgraded(backup, home):
    """A function that runs Python in a site which had this database, dice and all, when it was upgraded."""
    with zipfile.ZipFile(backup) as archive:
        (home / "site.sqlite3").write_bytes(archive.read("database"))
    python = _python_in(home)
    python("manage.py", "migrate", "--no-backup", "--skip-checks")
    return lambda code: python("manage.py", "shell", "--command", code)


def _python_in(home):
    environment = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    environment |= {"HIGHGROUND_HOME": str(home), "DJANGO_SETTINGS_MODULE": "config.settings"}

    def python(*words):
        finished = subprocess.run([sys.executable, *words], cwd=ROOT, env=environment, capture_output=True, text=True)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    return python
