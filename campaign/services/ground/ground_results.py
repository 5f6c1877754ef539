"""From the tallies to a ground result, and from a result to what each reader may know of it."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from campaign.models.battles import ResultReport
from campaign.services import result_reports
from campaign.services.access import BattleAccess
from campaign.services.battles import ground_result
from campaign.services.ground.briefings import Dossier, load_dossier, own_role, require_readable
from campaign.services.ground.tallies import NOT_KEPT, kept_tally
from groundbridge.battle import ROLES, Role
from groundbridge.debrief import Debrief, debrief
from groundbridge.result import GroundResult, SideOutcome
from groundbridge.tally import LAST_TURN, estimated_outcome, tallied_outcome
from spacebattle.errors import InputError

Percent = Annotated[int, Meta(ge=0, le=100)]


class Verdict(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How the game ended. A side's losses come from its percentage if one is given, else from its own tally, else
    from the report that this one replaces."""

    winner: Role
    turns: Annotated[int, Meta(ge=0, le=LAST_TURN)] = 0
    attacker_percent_lost: Percent | None = None
    defender_percent_lost: Percent | None = None
    note: str = ""


class ReportState(Struct, frozen=True, kw_only=True):
    id: UUID
    status: str
    entered_by: Role | None
    """Unset if a referee entered it."""
    note: str
    objection: str
    can_answer: bool
    differs_from_tally: bool
    """The reader's own tally gives other losses than the report does."""


class ResultState(Struct, frozen=True, kw_only=True):
    """Where a ground battle's result has got to, for one reader."""

    status: str
    mode: str
    tallied: tuple[Role, ...]
    """The sides that keep a tally."""
    report: ReportState | None
    result: Debrief | None
    """The final result, or else the one that the report claims."""


def result_state(at: BattleAccess) -> ResultState:
    dossier, report = load_dossier(at.battle), result_reports.standing_report(at.battle)
    result = ground_result(at.battle) or (ground_result(report) if report else None)
    seen = [role for side, role in enumerate(ROLES) if at.can_see(side)]
    return ResultState(
        status=at.battle.status,
        mode=at.battle.mode,
        tallied=tuple(ROLES[side] for side in at.battle.tallies.order_by("side").values_list("side", flat=True)),
        report=_report_state(at, dossier, report, result) if report and result else None,
        result=debrief(dossier.battle, dossier.pack, result, seen) if result else None,
    )


def _report_state(at: BattleAccess, dossier: Dossier, report: ResultReport, result: GroundResult) -> ReportState:
    role = own_role(at)
    return ReportState(
        id=report.id,
        status=report.status,
        entered_by=None if report.side is None else ROLES[report.side],
        note=report.note,
        objection=report.objection,
        can_answer=result_reports.can_answer(at, report),
        differs_from_tally=role is not None and _from_tally(at, dossier, role) not in (None, result.outcome(role)),
    )


def report_verdict(at: BattleAccess, verdict: Verdict) -> None:
    """Enter a result for the other side to confirm. From a referee on neither side, it is final."""
    result_reports.report_result(at, _result(at, verdict), verdict.note)


def settle_verdict(at: BattleAccess, verdict: Verdict) -> None:
    at.require_referee()
    result_reports.settle_result(at, _result(at, verdict), verdict.note)


def _result(at: BattleAccess, verdict: Verdict) -> GroundResult:
    dossier = load_dossier(at.battle)
    if role := own_role(at):
        require_readable(at, dossier, role)
    return GroundResult(
        winner=verdict.winner,
        turns=verdict.turns,
        attacker=_outcome(at, dossier, "attacker", verdict.attacker_percent_lost),
        defender=_outcome(at, dossier, "defender", verdict.defender_percent_lost),
    )


def _outcome(at: BattleAccess, dossier: Dossier, role: Role, percent_lost: int | None) -> SideOutcome:
    if percent_lost is not None:
        return estimated_outcome(dossier.briefing(role), percent_lost)
    if tallied := _from_tally(at, dossier, role):
        return tallied
    if (report := result_reports.standing_report(at.battle)) and (earlier := ground_result(report)):
        return earlier.outcome(role)
    name = dossier.battle.force(role).name
    raise InputError(f"there is no tally for {name}, so give the share that was lost", place=f"{role}_percent_lost")


def _from_tally(at: BattleAccess, dossier: Dossier, role: Role) -> SideOutcome | None:
    kept = kept_tally(at.battle, dossier.briefing(role))
    return None if kept.revision == NOT_KEPT else tallied_outcome(kept.briefing, kept.tally)
