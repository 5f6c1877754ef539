"""A kept backup, restored to a site of its own."""

import json
import os
import subprocess
import sys

from tests.sites import ROOT


def restored(backup, home):
    """Returns what `restore` answered, and a function that runs Python in that site."""
    environment = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    environment |= {"HIGHGROUND_HOME": str(home), "DJANGO_SETTINGS_MODULE": "config.settings"}

    def python(*words):
        finished = subprocess.run([sys.executable, *words], cwd=ROOT, env=environment, capture_output=True, text=True)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    answer = json.loads(python("-m", "config", "restore", backup, "--json"))
    return answer, lambda code: python("manage.py", "shell", "--command", code)
