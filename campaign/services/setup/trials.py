"""Trying a draft's rules: bots play it many times, in a chain of short jobs that each play the next few turns."""

from time import monotonic
from typing import Annotated
from uuid import UUID

from django.db import transaction
from msgspec import Meta, Struct
from msgspec.structs import replace

from campaign.models.drafts import CampaignDraft
from campaign.models.jobs import Job
from campaign.models.packing import pack, unpack
from campaign.models.trials import StoredTrial
from campaign.services import jobs
from campaign.services.errors import StaleError
from campaign.services.setup.drafts import plan_of
from campaign.services.throttles import Throttle
from campaign.strategy.balance import Balance, Record, Run, Trial, begin_run, play_turn, tally
from campaign.strategy.balance.verdicts import FEWEST_TO_JUDGE, Verdicts, verdicts
from campaign.strategy.bots.styles import STYLES
from campaign.strategy.presets import CampaignPlan
from tabletop.errors import InputError, unknown_name

MOST_RUNS = 200
MOST_TURNS = 100
MOST_RUNNING = 2

_KIND = "trial"
_USUAL_RUNS = 40
_USUAL_WORK, _MOST_WORK = 4000, 40_000
"""Runs times factions times turns. The usual is about a minute's work."""
_TRIALS = Throttle("trials of rules", allowed=30, minutes=10)


class NewTrial(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    runs: Annotated[int, Meta(ge=1, le=MOST_RUNS, description="Unset for about a minute's worth.")] | None = None
    style: Annotated[str, Meta(max_length=40, description=f"One of {', '.join(STYLES)}.")] | None = None
    seed: Annotated[int, Meta(ge=0, le=999_999_999)] = 1


class TrialReport(Struct, frozen=True, kw_only=True):
    """`balance` and `verdicts` are of the campaigns played so far, and null until there is one."""

    status: StoredTrial.Status
    error: str
    runs: int
    runs_done: int
    style: str | None
    seed: int
    stale: Annotated[bool, Meta(description="The draft has changed since.")]
    balance: Balance | None
    verdicts: Verdicts | None


def most_runs(plan: CampaignPlan) -> int:
    return max(FEWEST_TO_JUDGE, min(MOST_RUNS, _MOST_WORK // _work(plan)))


def usual_runs(plan: CampaignPlan) -> int:
    """A whole number for each seat, so that a style sits in each as often."""
    runs = max(FEWEST_TO_JUDGE, min(_USUAL_RUNS, _USUAL_WORK // _work(plan)))
    return min(most_runs(plan), runs + -runs % len(plan.factions))


def start_trial(draft: CampaignDraft, wanted: NewTrial) -> None:
    """It replaces the draft's last trial. If that was of the same thing, it goes on from the campaigns played."""
    trial = Trial(plan=plan_of(draft), seed=wanted.seed, style=wanted.style)
    runs = wanted.runs or usual_runs(trial.plan)
    _check(draft, trial, runs)
    _TRIALS.spend(draft.owner_id)
    with transaction.atomic():
        if not CampaignDraft.objects.select_for_update().filter(id=draft.id, campaign=None).first():
            raise StaleError("this draft has been started or discarded")
        stored = StoredTrial.objects.select_for_update().filter(draft=draft).first()
        if stored is None or _essence(unpack(stored.trial, Trial)) != _essence(trial):
            stored = StoredTrial(draft=draft, trial=pack(trial), records=pack([]))
        stored.runs = max(runs, stored.runs_done)
        stored.job = _enqueue(draft.id) if stored.runs_done < stored.runs else None
        stored.save()


def stop_trial(draft: CampaignDraft) -> None:
    """Keep the campaigns played so far. The job that was under way stores nothing."""
    StoredTrial.objects.filter(draft=draft).update(job=None)


def report_on(draft: CampaignDraft) -> TrialReport | None:
    stored = StoredTrial.objects.select_related("job").defer("under_way").filter(draft=draft).first()
    if stored is None:
        return None
    trial, records = unpack(stored.trial, Trial), unpack(stored.records, list[Record])
    found = tally(trial, records) if records else None
    return TrialReport(
        status=stored.status,
        error=stored.error,
        runs=stored.runs,
        runs_done=stored.runs_done,
        style=trial.style,
        seed=trial.seed,
        stale=_essence(trial) != _essence(replace(trial, plan=plan_of(draft))),
        balance=found,
        verdicts=verdicts(found) if found else None,
    )


def _work(plan: CampaignPlan) -> int:
    return len(plan.factions) * Trial(plan=plan, seed=0).turn_limit


def _essence(trial: Trial) -> Trial:
    """Without what cannot bear on the figures."""
    factions = tuple(replace(faction, colour="", emblem="circle") for faction in trial.plan.factions)
    return replace(trial, plan=replace(trial.plan, name="", factions=factions))


def _check(draft: CampaignDraft, trial: Trial, runs: int) -> None:
    if problems := trial.plan.problems():
        raise InputError(f"the rules cannot be tried while {problems[0]}")
    if trial.style is not None and trial.style not in STYLES:
        raise InputError(unknown_name("style", trial.style, STYLES), place="style")
    if trial.turn_limit > MOST_TURNS:
        raise InputError(f"a trial plays campaigns of at most {MOST_TURNS} turns, not {trial.turn_limit:,}")
    if not 1 <= runs <= most_runs(trial.plan):
        raise InputError(f"must be from 1 to {most_runs(trial.plan)} for a campaign of this size", place="runs")
    others = StoredTrial.objects.filter(draft__owner=draft.owner_id, job__status__in=Job.UNFINISHED).exclude(
        draft=draft
    )
    if others.count() >= MOST_RUNNING:
        raise StaleError(f"You are trying the rules of {MOST_RUNNING} other drafts. Wait for one, or stop it.")


def _enqueue(draft_id: UUID) -> Job:
    return jobs.enqueue(_KIND, {"draft": str(draft_id)})


@jobs.job_kind(_KIND, background=True)
def _play_next_turns(job: jobs.JobRun) -> None:
    mine = StoredTrial.objects.filter(draft=job.payload["draft"], job=job.job)
    stored = mine.filter(draft__campaign=None).first()
    if stored is None:
        return
    trial, records = unpack(stored.trial, Trial), unpack(stored.records, list[Record])
    run = unpack(stored.under_way, Run) if stored.under_way else None
    deadline = monotonic() + jobs.SECONDS_A_SLICE
    while len(records) < stored.runs:
        run, _ = play_turn(trial, run or begin_run(trial, len(records)))
        if run.record.ending:
            records, run = [*records, run.record], None
        if monotonic() >= deadline:
            break
    columns = {"runs_done": len(records), "records": pack(records), "under_way": pack(run) if run else None}
    with job.finishing():
        if mine.update(**columns) and len(records) < stored.runs:
            mine.update(job=_enqueue(stored.draft_id))
