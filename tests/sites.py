"""The real site as a child process, with its workers, on the test database. A test can use the ORM beside it."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from django.conf import settings
from django.db import connection

ROOT = Path(__file__).resolve().parent.parent
direct = build_opener(ProxyHandler({}))


def wait_until(condition, what="the condition", seconds=90):
    give_up = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(0.05)
    return outcome


def site_environment():
    """What a child process needs to use the test database."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        database = f"sqlite:///{name}"
    else:
        database = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    return {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "DATABASE_URL": database,
        "HIGHGROUND_JOB_LEASE": "4",
        "HIGHGROUND_SWEEP": "0.3",
    }


class RunningSite:
    """`url` has no trailing slash. After `demo`, `links` maps each seat's name to its sign-in link."""

    def __init__(self, command, log, arguments, environment, port):
        self._command = [sys.executable, "-m", "campaign.cli", command, "--json", *arguments]
        self._environment = {**site_environment(), **(environment or {})}
        self._log = log
        self._port = port
        self.process = None
        self.url = ""
        self.links = {}

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self._port)],
                cwd=ROOT,
                env=self._environment,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        line = self.process.stdout.readline()
        assert line, f"the site did not start:\n{self.log}"
        started = json.loads(line)
        self.url = started["url"]
        self.links = {seat["name"]: seat["link"] for seat in started.get("seats", [])}
        self._port = self._port or urlsplit(self.url).port
        direct.open(f"http://127.0.0.1:{self._port}/healthz", timeout=60).close()

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def kill(self):
        self.process.kill()
        self.process.communicate(timeout=30)

    def restart(self):
        """Stop and start on the same port, with the same data."""
        self.stop()
        self.start()

    @property
    def log(self):
        return self._log.read_text()


@pytest.fixture
def start_site(transactional_db, settings, tmp_path):
    settings.DELIVERS_JOBS = True
    settings.JOB_LEASE_SECONDS = 4
    started = []

    def start(command="serve", arguments=(), environment=None, port=0):
        site = RunningSite(command, tmp_path / f"site-{len(started)}.log", arguments, environment, port)
        started.append(site)
        site.start()
        return site

    yield start
    for site in started:
        if site.process.poll() is None:
            site.stop()
        print(site.log)


@pytest.fixture
def live_site(start_site):
    return start_site("serve")


@pytest.fixture
def demo_site(start_site):
    return start_site("demo")


def session_cookie(client):
    """The cookie that signs a browser in as a test client's user."""
    return {"name": settings.SESSION_COOKIE_NAME, "value": client.cookies[settings.SESSION_COOKIE_NAME].value}
