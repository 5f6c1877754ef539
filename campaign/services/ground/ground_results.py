"""From the tallies to a ground result, and from a result to what each reader may know of it."""

from collections.abc import Iterator
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from campaign.models.battles import ResultReport
from campaign.services.access import BattleAccess
from campaign.services.battles import result_history, result_reports
from campaign.services.battles.battles import ground_result
from campaign.services.battles.result_history import Comparison, Difference
from campaign.services.battles.result_reports import Seen
from campaign.services.ground.briefings import Dossier, load_dossier, own_role, require_readable
from campaign.services.ground.tallies import NOT_KEPT, kept_tally
from groundbridge.battle import ROLES, Role
from groundbridge.briefings.debrief import Debrief, SideDebrief, debrief
from groundbridge.briefings.tally import LAST_TURN, estimated_outcome, tallied_outcome
from groundbridge.result import GroundResult, SideOutcome
from groundbridge.table_game import graded
from tabletop.errors import InputError

Percent = Annotated[int, Meta(ge=0, le=100)]


class Verdict(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How the game ended. What is left out stays as it was reported.

    A side's losses come from its tally, or else from a percentage. A percentage given for a side that has a tally
    replaces its casualties, and keeps its prisoners and support. A verdict that `corrects` a report reads again only
    the tallies in `use_tally`. An unlikely result needs `sure`. The grade follows from the winner and the losses.
    """

    winner: Role | None = None
    turns: Annotated[int, Meta(ge=0, le=LAST_TURN)] | None = None
    attacker_percent_lost: Percent | None = None
    defender_percent_lost: Percent | None = None
    note: str | None = None
    corrects: UUID | None = None
    use_tally: tuple[Role, ...] = ()
    sure: bool = False

    def percent_lost(self, role: Role) -> int | None:
        return self.attacker_percent_lost if role == "attacker" else self.defender_percent_lost


class ReportState(Struct, frozen=True, kw_only=True):
    id: UUID
    status: str
    entered_by: Role | None
    """Unset if a referee entered it."""
    note: str
    objection: str
    """Those to the reports before it too."""
    can_answer: bool
    differs_from_tally: bool
    """The reader's own tally gives other losses than the report does."""
    percent_given: dict[Role, int]
    """The losses that were entered as a percentage."""
    doubts: tuple[str, ...]
    compared: Comparison | None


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
    dossier, report = load_dossier(at.battle), result_history.standing_report(at.battle)
    result = ground_result(at.battle) or (ground_result(report) if report else None)
    return ResultState(
        status=at.battle.status,
        mode=at.battle.mode,
        tallied=tuple(ROLES[side] for side in at.battle.tallies.order_by("side").values_list("side", flat=True)),
        report=_report_state(at, dossier, report, result) if report and result else None,
        result=_debrief(at, dossier, result) if result else None,
    )


def _report_state(at: BattleAccess, dossier: Dossier, report: ResultReport, result: GroundResult) -> ReportState:
    role = own_role(at)
    return ReportState(
        id=report.id,
        status=report.status,
        entered_by=None if report.side is None else ROLES[report.side],
        note=report.note,
        objection=result_history.objection_text(at.battle, report),
        can_answer=result_reports.can_answer(at, report),
        differs_from_tally=role is not None and _from_tally(at, dossier, role) not in (None, result.outcome(role)),
        percent_given=report.shares,
        doubts=tuple(_doubts(dossier, result)),
        compared=_compared(at, dossier, report),
    )


def _debrief(at: BattleAccess, dossier: Dossier, result: GroundResult) -> Debrief:
    return debrief(dossier.battle, dossier.pack, result, [role for side, role in enumerate(ROLES) if at.can_see(side)])


def _reported(report: ResultReport) -> GroundResult:
    result = ground_result(report)
    assert result is not None
    return result


def _compared(at: BattleAccess, dossier: Dossier, report: ResultReport) -> Comparison | None:
    earlier = result_history.compared_report(report)
    if earlier is None:
        return None
    found = list(_differences(at, dossier, _reported(earlier), _reported(report)))
    return result_reports.comparison(at, earlier, report, found)


def _differences(at: BattleAccess, dossier: Dossier, earlier: GroundResult, now: GroundResult) -> Iterator[Difference]:
    """In the words that this reader may have: their own losses by unit, and the enemy's in outline."""
    if earlier.winner != now.winner:
        yield Difference("Winner", dossier.battle.force(earlier.winner).name, dossier.battle.force(now.winner).name)
    if earlier.margin != now.margin:
        yield Difference("Grade", (earlier.margin or "none").capitalize(), (now.margin or "none").capitalize())
    if earlier.turns != now.turns:
        yield Difference("Turns", str(earlier.turns or "Not given"), str(now.turns or "Not given"))
    for old, new in zip(_debrief(at, dossier, earlier).sides, _debrief(at, dossier, now).sides, strict=True):
        if earlier.outcome(old.role) == now.outcome(new.role):
            continue
        before, after = _outline(old), _outline(new)
        if before == after:
            before += [line for line in old.lines if line not in new.lines]
            after += [line for line in new.lines if line not in old.lines] or ["The details differ."]
        yield Difference(f"{new.side} losses", _in_a_cell(before), _in_a_cell(after))


def _in_a_cell(sentences: list[str]) -> str:
    return " ".join(sentences).removesuffix(".")


def _outline(side: SideDebrief) -> list[str]:
    prisoners = (f"{name} is taken prisoner." for name in side.prisoners)
    return [f"{side.percent_lost}%.", *prisoners, *["A fighter was shot down."] * side.fighter_down]


def _doubts(dossier: Dossier, result: GroundResult) -> list[str]:
    winner = debrief(dossier.battle, dossier.pack, result, ()).sides[ROLES.index(result.winner)]
    return [f"{winner.side} is named the winner, but lost every unit on the table."] * (winner.percent_lost == 100)


def changed_tallies(at: BattleAccess, report: ResultReport) -> list[Role]:
    """The sides whose tallies give other losses than a report does."""
    dossier, result = load_dossier(at.battle), _reported(report)
    return [role for role in ROLES if _from_tally(at, dossier, role) not in (None, result.outcome(role))]


def report_verdict(at: BattleAccess, verdict: Verdict, read: str | None = None) -> ResultReport:
    """Enter a result for the other side to confirm. From a referee on neither side, it is final."""
    result, note, shares = _entry(at, verdict)
    return result_reports.report_result(at, result, note, shares=shares, seen=Seen(verdict.corrects, read))


def settle_verdict(at: BattleAccess, verdict: Verdict, read: str | None = None) -> ResultReport:
    at.require_referee()
    result, note, shares = _entry(at, verdict)
    return result_reports.settle_result(at, result, note, shares=shares, seen=Seen(verdict.corrects, read))


def _entry(at: BattleAccess, verdict: Verdict) -> tuple[GroundResult, str, dict[str, int]]:
    """The result, its note and the percentages behind it, with whatever the verdict leaves out filled in."""
    dossier, standing = load_dossier(at.battle), result_history.standing_report(at.battle)
    if role := own_role(at):
        require_readable(at, dossier, role)
    base = result_history.find_report(at.battle, verdict.corrects) or standing
    earlier = _reported(base) if base else None
    winner = verdict.winner or (earlier.winner if earlier else None)
    if winner is None:
        raise InputError("say who won: attacker or defender", place="winner")
    losses = {role: _losses(at, dossier, verdict, base, role) for role in ROLES}
    result = GroundResult(
        winner=winner,
        turns=(earlier.turns if earlier else 0) if verdict.turns is None else verdict.turns,
        attacker=losses["attacker"][0],
        defender=losses["defender"][0],
    )
    result = graded(dossier.battle, dossier.pack, result)
    if not verdict.sure:
        result_reports.ask_first(_doubts(dossier, result), _doubts(dossier, _reported(standing)) if standing else ())
    note = (base.note if base else "") if verdict.note is None else verdict.note
    return result, note, {role: share for role, (_, share) in losses.items() if share is not None}


def _losses(
    at: BattleAccess, dossier: Dossier, verdict: Verdict, base: ResultReport | None, role: Role
) -> tuple[SideOutcome, int | None]:
    """One side's outcome, and the percentage that it came from, if any."""
    name, tallied = dossier.battle.force(role).name, _from_tally(at, dossier, role)
    if role in verdict.use_tally and tallied is None:
        raise InputError(f"there is no tally for {name}", place="use_tally")
    known, share = (_reported(base).outcome(role), base.shares.get(role)) if base else (None, None)
    given = verdict.percent_lost(role)
    is_new_share = given is not None and given != share
    is_own_word = base is not None and role == own_role(at) and base.side != at.side
    reads_tally = verdict.corrects is None and (is_new_share or share is None or (is_own_word and given is None))
    if tallied is not None and (reads_tally or role in verdict.use_tally):
        known, share = tallied, None
    if given is not None and is_new_share:
        return estimated_outcome(dossier.briefing(role), given, known), given
    if known is None:
        raise InputError(f"there is no tally for {name}, so give the share that was lost", place=f"{role}_percent_lost")
    return known, share


def _from_tally(at: BattleAccess, dossier: Dossier, role: Role) -> SideOutcome | None:
    kept = kept_tally(at.battle, dossier.briefing(role))
    return None if kept.revision == NOT_KEPT else tallied_outcome(kept.briefing, kept.tally)
