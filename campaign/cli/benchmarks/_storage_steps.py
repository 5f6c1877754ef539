"""The steps of the `storage` suite."""

import sys
import threading
import time
from pathlib import Path

from django.core.management import call_command
from django.db import connection
from msgspec.structs import replace

from campaign.models.campaigns import Campaign, Seat
from campaign.models.users import User
from campaign.services.access import access_to
from campaign.services.campaigns import RunningOptions, create_campaign
from campaign.services.history.exports import export_campaign
from campaign.services.history.imports import import_campaign
from campaign.services.resolution.simulation import play_turn
from campaign.strategy.presets import found_world, new_plan


def play(last_turn: int, scale: int = 1) -> int:
    """Play on to the end of a turn, and return how many bytes that added."""
    referee, before = _referee(), _stored_bytes()
    connection.cursor().execute("PRAGMA synchronous=OFF")
    campaign = Campaign.objects.first() or _club(referee, scale)
    while campaign.turn <= last_turn:
        play_turn(campaign, referee)
    return _stored_bytes() - before


def export(file: Path) -> tuple[int, float, int]:
    started = time.perf_counter()
    size = file.write_bytes(export_campaign(access_to(User.objects.get(), Campaign.objects.get().slug)))
    return size, time.perf_counter() - started, _peak_memory()


def bring_in(file: Path) -> tuple[float, int, float]:
    referee, over, waits = _referee(), threading.Event(), []

    def write_meanwhile() -> None:
        while not over.wait(0.1):
            began = time.perf_counter()
            referee.save()
            waits.append(time.perf_counter() - began)

    writer, started = threading.Thread(target=write_meanwhile, daemon=True), time.perf_counter()
    writer.start()
    import_campaign(referee, file.read_bytes())
    over.set()
    writer.join()
    return time.perf_counter() - started, _peak_memory(), max(waits, default=0)


def _referee() -> User:
    call_command("migrate", verbosity=0, skip_checks=True)
    return User.objects.get_or_create(username="referee")[0]


def _club(referee: User, scale: int) -> Campaign:
    usual = new_plan("Club", "club", seed=1)
    rules = replace(usual.rules, turn_limit=0, capitals_win=False)
    plan = new_plan("Club", "club", seed=1, systems=len(usual.starmap.systems) * scale, rules=rules)
    campaign = create_campaign(
        referee, "Club", found_world(plan, "1"), RunningOptions(ground_mode="engine"), secret="1"
    )
    campaign.seats.filter(role=Seat.Role.PLAYER).update(is_bot=True)
    return campaign


def _stored_bytes() -> int:
    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return Path(connection.settings_dict["NAME"]).stat().st_size


def _peak_memory() -> int:
    if sys.platform == "win32":
        raise RuntimeError("the storage suite measures memory only on Linux and macOS")
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
