import os
import runpy
import ssl
import subprocess
import sys
import zoneinfo
from importlib.resources import files

import pytest
from celery import Celery

from campaign.cli.main import main
from config import environment
from config.home import find_home
from tabletop.errors import InputError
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
        ("EMAIL_URL", "smtp://"),
        ("EMAIL_URL", "smtp+tls://me:12/hunter2@mail.example:587"),
        ("EMAIL_URL", "smtp://me:12#hunter2@mail.example"),
        ("REDIS_URL", "redis://me:12/hunter2@localhost/0"),
        ("DATABASE_URL", "postgres://me:12/hunter2@localhost/club"),
        ("HIGHGROUND_PROXY", "the proxy"),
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
    variables = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings", "HIGHGROUND_LOG": "loud"}
    finished = subprocess.run([sys.executable, "manage.py", "check"], cwd=ROOT, env=variables, capture_output=True)
    assert (finished.returncode, finished.stderr.count(b"\n")) == (2, 1)


@pytest.mark.parametrize("words", [["serve", "--workers", "5000"], ["demo", "--workers", "-1"]])
def test_an_absurd_number_of_workers_is_refused(words, capsys):
    assert main(words) == 2
    assert "--workers: must be from 0 to" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("address", "from_the_start"),
    [("smtps://me:a%2Fb@mail:465", True), ("smtps://me:a%2Fb@mail", True), ("smtps://me:a%2Fb@mail:587", False)],
)
def test_smtps_is_tls_from_the_start_except_on_a_starttls_port(monkeypatch, address, from_the_start):
    monkeypatch.setenv("EMAIL_URL", address)
    read = environment.mail_server("EMAIL_URL")
    assert (read.get("EMAIL_USE_SSL", False), read["EMAIL_USE_TLS"]) == (from_the_start, not from_the_start)
    assert read["EMAIL_HOST_PASSWORD"] == "a/b"


def test_the_pinned_zone_data_is_read_before_the_systems():
    assert zoneinfo.TZPATH[0] == str(files("tzdata") / "zoneinfo")


def test_the_broker_has_a_time_limit_and_checks_certificates(settings, monkeypatch):
    settings.REDIS_URL = "rediss://localhost/0"
    monkeypatch.setattr(Celery, "set_current", lambda _: None)
    broker = runpy.run_path(ROOT / "config/celery.py")["app"].connection_for_write()
    assert broker.transport_options["socket_timeout"] == 2
    assert broker.ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
