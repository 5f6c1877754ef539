"""How much a campaign stores and exports, and what moving a long one costs. Each step has a process of its own."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from os import environ
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings

from campaign.cli.benchmarks import Figure, scaled
from campaign.cli.database import start_django

_MB = 1_000_000


def measure(effort: float) -> Iterator[Figure]:
    turns, many = scaled(30, effort), scaled(200, effort)
    with TemporaryDirectory(prefix="highground-") as folder:
        club, wide, other = (Path(folder) / name for name in ("club", "wide", "other"))
        stored = _apart(club, "play", turns)
        method = "Bots play the club preset, with no victory. The size of the SQLite file, less an empty one."
        yield Figure(name=f"{turns} turns, stored", value=stored / _MB, unit="MB", at_most=12, method=method)
        size, _, _ = _apart(club, "export", club / "export")
        yield Figure(name=f"{turns} turns, exported", value=size / _MB, unit="MB", at_most=8)
        wider = _apart(wide, "play", turns, 10)
        yield Figure(name="Stored with ten times the systems", value=wider / stored, unit="x", at_most=12)
        _apart(club, "play", many)
        size, seconds, peak = _apart(club, "export", club / "export")
        method = f"{size / _MB:.0f} MB in {seconds:.0f} s. The whole process's peak resident memory."
        yield Figure(name=f"Exporting {many} turns", value=peak / _MB, unit="MB", at_most=300, method=method)
        seconds, peak, wait = _apart(other, "bring_in", club / "export")
        yield Figure(name="Importing them", value=peak / _MB, unit="MB", at_most=300, method=f"In {seconds:.0f} s.")
        method = "A thread of the same process writes a row ten times a second throughout. Wall time."
        yield Figure(name="The longest wait of another writer", value=wait, unit="s", at_most=1, method=method)


def _apart(home: Path, step: str, *arguments: object) -> Any:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(_in_site, home, step, *arguments).result()


def _in_site(home: Path, step: str, *arguments: object) -> Any:
    for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        environ.pop(name, None)
    environ.update(HIGHGROUND_HOME=str(home), DJANGO_SETTINGS_MODULE="config.settings")
    settings.DELIVERS_JOBS = False
    start_django()
    steps = import_module(
        "campaign.cli.benchmarks._storage_steps"
    )  # models can be imported only once Django has started
    return getattr(steps, step)(*arguments)
