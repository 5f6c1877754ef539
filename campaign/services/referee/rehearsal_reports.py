"""A rehearsal as a referee reads it: one side's report at a time."""

from datetime import datetime

from msgspec import Struct

from campaign.models.jobs import Job
from campaign.services.access import Access
from campaign.services.referee import rehearsals
from campaign.strategy.reports import TurnReport, turn_report
from campaign.strategy.state.engagements import OpenBattle, ZoneBattle
from campaign.strategy.world import World


class RehearsedTurn(Struct, frozen=True):
    run_at: datetime
    is_current: bool
    """The world, the orders, the bots and how battles are fought are as they were when it was run."""
    report: TurnReport
    battles_to_play: list[str]


class RehearsalState(Struct, frozen=True):
    working: bool
    percent: int
    step: str
    failure: str | None
    latest: RehearsedTurn | None


def read_rehearsal(access: Access, faction: str | None) -> RehearsalState:
    """This turn's rehearsal, with the report that `faction` would get or, with None, all that would happen."""
    job = rehearsals.rehearsal_job(access.campaign)  # Read first, or one that ends in between would seem lost.
    rehearsed, latest = rehearsals.latest_rehearsal(access), None
    if rehearsed is not None:
        report = turn_report(rehearsed.view_for(faction), rehearsed.events_for(faction))
        battles = [_describe(rehearsed.world, battle) for battle in rehearsed.open_battles]
        latest = RehearsedTurn(rehearsed.run_at, rehearsed.is_current, report, battles)
    if job is None:
        return RehearsalState(False, 0, "", None, latest)
    failure = job.error if job.status == Job.Status.FAILED else None
    return RehearsalState(job.is_unfinished, job.percent, job.step, failure, latest)


def _describe(world: World, battle: OpenBattle) -> str:
    system = world.starmap.system(battle.system).name
    place = (
        f"{world.starmap.zones[battle.zone].name}, {system}" if isinstance(battle, ZoneBattle) else f"Space, {system}"
    )
    first, second = (" and ".join(world.factions[faction].name for faction in side) for side in battle.sides)
    return f"{place}: {first} against {second}"
