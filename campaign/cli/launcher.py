"""The whole site from one command: the database, a WSGI server, Celery workers and the scheduler."""

import argparse
import contextlib
import errno
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from waitress.server import create_server

from campaign.cli import proxies
from campaign.cli.database import migrate, open_database
from campaign.cli.stopping import stop_like_ctrl_c
from tabletop.errors import InputError

MOST_WORKERS = 32
_EVERY_ADDRESS = ("0.0.0.0", "::")
_THREADS = 8
_MOST_CONNECTIONS = 400
_FILES_WANTED = 1024
_FILES_KEPT_BACK = 100  # for the database, workers, and bodies too large for memory
_LARGEST_REQUEST = 128 * 1024 * 1024
_PACKAGE_ROOT = str(Path(__file__).resolve().parents[2])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
    parser.add_argument(
        "--workers",
        type=int,
        default=1,
        help="Celery workers to start, besides one kept for turns; with 0, run all workers and beat yourself",
    )


def launch(host: str, port: int, workers: int, on_ready: Callable[[str], None]) -> None:
    """Serve until Ctrl-C. `on_ready` gets the site's address once the database is up to date."""
    if not 0 <= workers <= MOST_WORKERS:
        raise InputError(f"must be from 0 to {MOST_WORKERS}", place="--workers")
    stop_like_ctrl_c()
    host = host or _EVERY_ADDRESS[0]
    listener = _listen(host, port)
    _advertise(host, listener.getsockname()[1])
    open_database()
    migrate()
    server = create_server(
        proxies.behind(settings.TRUSTED_PROXIES, get_wsgi_application()),
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_connection_limit(),
        max_request_body_size=_LARGEST_REQUEST,
        clear_untrusted_proxy_headers=False,  # `behind` does
        ident="High Ground",
    )
    crew = _Crew(workers)
    try:
        on_ready(settings.SITE_URL)
        crew.start()
        server.run()
    finally:
        crew.stop()


def _connection_limit() -> int:
    """Each connection is an open file, and macOS starts a program with leave to open only 256."""
    if sys.platform == "win32":
        return _MOST_CONNECTIONS
    import resource

    files, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= files < _FILES_WANTED:
        files = ceiling if 0 <= ceiling < _FILES_WANTED else _FILES_WANTED
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, ceiling))
        return min(_MOST_CONNECTIONS, max(files - _FILES_KEPT_BACK, _THREADS))
    return _MOST_CONNECTIONS


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError(f"{port} is not a port; use 0 to 65535", place="--port")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (TypeError, UnicodeError):
        raise InputError(f'"{host}" is not a host name or address', place="--host") from None
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        option = "--port" if error.errno in (errno.EADDRINUSE, errno.EACCES) else "--host"
        raise InputError(f"cannot serve on {host}:{port} ({cause}); choose another {option}") from error


def _advertise(host: str, port: int) -> None:
    """Tell the settings, and so the workers, where the site is. On a club's network it answers to any name."""
    if os.environ.get("HIGHGROUND_URL"):
        return
    if host in _EVERY_ADDRESS:
        os.environ.setdefault("HIGHGROUND_HOSTS", "*")
        host = socket.gethostname()
    os.environ["HIGHGROUND_URL"] = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Crew:
    """The workers, each replaced if it dies, and the scheduler."""

    def __init__(self, size: int) -> None:
        self._queues = ["turns", "background", *["turns,background"] * (size - 1)] if size else []
        self._workers: list[subprocess.Popen[bytes]] = []
        self._stopping = threading.Event()
        self._scheduler = threading.Thread(target=self._keep_time, daemon=True)

    def start(self) -> None:
        self._workers = [self._start_worker(queues) for queues in self._queues]
        if self._workers:
            self._scheduler.start()

    def stop(self) -> None:
        """A job that is cut short stores nothing, and is run again after the next start."""
        self._stopping.set()
        for worker in self._workers:
            worker.kill()
        for worker in self._workers:
            with contextlib.suppress(subprocess.TimeoutExpired):
                worker.wait(5)

    def _keep_time(self) -> None:
        # Models can be imported only once Django has started.
        from campaign.services import restoring
        from campaign.services.resolution import clock

        while not self._stopping.is_set():
            self._workers = [
                worker if worker.poll() is None else self._start_worker(queues)
                for worker, queues in zip(self._workers, self._queues, strict=True)
            ]
            close_old_connections()
            if not restoring.is_under_way():
                clock.tick()
            self._stopping.wait(settings.SWEEP_SECONDS)

    @staticmethod
    def _start_worker(queues: str) -> subprocess.Popen[bytes]:
        # -P keeps a folder named `config` in the working directory from being taken for ours.
        search_path = os.pathsep.join(filter(None, [_PACKAGE_ROOT, os.environ.get("PYTHONPATH")]))
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "campaign.cli.worker", f"--queues={queues}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": search_path, "C_FORCE_ROOT": "1"},
            start_new_session=True,  # Ctrl-C reaches the launcher alone, which then stops the workers
        )
