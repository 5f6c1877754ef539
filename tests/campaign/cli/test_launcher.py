import html
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from campaign.cli import launcher
from campaign.models.campaigns import Campaign
from campaign.models.jobs import Job
from campaign.services import jobs
from tests.servers import free_port
from tests.sites import ROOT, direct, wait_until


def test_serve_runs_a_worker_and_ctrl_c_stops_it(live_site):
    with direct.open(f"{live_site.url}/healthz") as reply:
        assert reply.headers["Content-Security-Policy"].startswith("default-src 'self'")
    jobs.enqueue("no-such-kind")
    wait_until(Job.objects.filter(status="failed").exists, "the worker")

    live_site.process.send_signal(signal.SIGINT)
    live_site.process.communicate(timeout=30)
    assert live_site.process.returncode == 0


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "campaign.cli", "serve", "--port", str(port)]
        finished = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert finished.returncode == 2
    assert f"cannot serve on 127.0.0.1:{port}" in finished.stderr


def test_the_deployment_check_is_clean_behind_https():
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "config.settings", "HIGHGROUND_URL": "https://club.example"}
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    finished = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr


def test_behind_https_only_what_the_proxy_forwards_as_secure_is_served(start_site):
    port = free_port()
    start_site(arguments=["--workers", "0"], environment={"HIGHGROUND_URL": "https://club.example"}, port=port)

    def fetch(scheme):
        with closing(HTTPConnection("127.0.0.1", port)) as proxy:
            proxy.request("GET", "/static/site/site.css", headers={"Host": "club.example", "X-Forwarded-Proto": scheme})
            return proxy.getresponse()

    assert fetch("http").headers["Location"] == "https://club.example/static/site/site.css"
    assert fetch("https").headers["Strict-Transport-Security"].startswith("max-age=31536000")


def test_the_demo_is_made_once_and_its_links_sign_in(demo_site):
    demo_site.restart()
    assert len(demo_site.links) == 3
    assert Campaign.objects.get().seats.count() == 3

    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with browser.open(demo_site.links["Referee"]) as page:
        assert Campaign.objects.get().name in html.unescape(page.read().decode())


@pytest.mark.parametrize(("ceiling", "allowed", "connections"), [(-1, 1024, 400), (256, 256, 156)])
def test_no_more_connections_are_taken_than_files_can_be_opened(monkeypatch, ceiling, allowed, connections):
    resource, asked = pytest.importorskip("resource"), []
    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, ceiling))
    monkeypatch.setattr(resource, "setrlimit", lambda _, limits: asked.append(limits))
    assert (launcher._connection_limit(), asked) == (connections, [(allowed, ceiling)])
