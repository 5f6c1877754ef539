import signal
import socket
import subprocess
import sys

from campaign.models.jobs import Job
from campaign.services import jobs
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
        command = [sys.executable, "-m", "config", "serve", "--port", str(port)]
        finished = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert finished.returncode == 2
    assert f"cannot serve on 127.0.0.1:{port}" in finished.stderr
