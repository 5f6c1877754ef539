import os
import runpy
import subprocess
import sys

import pytest

from config.cli import main
from config.home import find_home
from spacebattle.errors import InputError
from tests.sites import ROOT


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HIGHGROUND_URL", "club.example"),
        ("HIGHGROUND_URL", "http://club.example:port"),
        ("HIGHGROUND_URL", "https://club.example/campaign"),
        ("HIGHGROUND_SWEEP", "soon"),
        ("HIGHGROUND_SWEEP", "nan"),
        ("HIGHGROUND_JOB_LEASE", "0"),
        ("HIGHGROUND_LOG", "loud"),
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/club"),
        ("REDIS_URL", "hunter2@localhost"),
        ("EMAIL_URL", "pigeon://me:hunter2@loft"),
    ],
)
def test_a_bad_variable_is_refused_by_name_and_no_password_is_quoted(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=f"^{name}: ") as refusal:
        runpy.run_path(ROOT / "config/settings.py")
    assert "hunter2" not in str(refusal.value)


def test_an_empty_variable_counts_as_unset(monkeypatch):
    for name in ("HIGHGROUND_URL", "HIGHGROUND_SWEEP", "HIGHGROUND_LOG", "DATABASE_URL", "EMAIL_URL"):
        monkeypatch.setenv(name, "")
    read = runpy.run_path(ROOT / "config/settings.py")
    assert (read["SITE_URL"], read["SWEEP_SECONDS"], read["MAIL_ENABLED"]) == ("http://127.0.0.1:8000", 5, False)


def test_a_home_that_cannot_hold_data_is_named(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HIGHGROUND_HOME", str(tmp_path / "file"))
    with pytest.raises(InputError, match="file: cannot keep data here"):
        find_home()


def test_manage_py_refuses_in_one_line_too():
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings", "HIGHGROUND_LOG": "loud"}
    finished = subprocess.run([sys.executable, "manage.py", "check"], cwd=ROOT, env=environment, capture_output=True)
    assert (finished.returncode, finished.stderr.count(b"\n")) == (2, 1)


@pytest.mark.parametrize("words", [["serve", "--workers", "5000"], ["demo", "--workers", "-1"]])
def test_an_absurd_number_of_workers_is_refused(words, capsys):
    assert main(words) == 2
    assert "--workers: must be from 0 to" in capsys.readouterr().err
