"""Results from a table. One side enters, the other confirms or disputes, and a referee can settle.

Two sides that report the same have agreed. If they differ, the later report stands and the earlier is shown beside it.
"""

from collections.abc import Collection, Mapping, Sequence
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.utils.text import normalize_newlines
from msgspec import Struct
from msgspec.structs import replace

from campaign.models.battles import Battle, ResultReport
from campaign.models.campaigns import Mode
from campaign.models.nights import Chair
from campaign.models.packing import pack
from campaign.services import signals
from campaign.services.access import BattleAccess
from campaign.services.battles import battles
from campaign.services.battles.battles import Result
from campaign.services.battles.result_history import (
    Comparison,
    Difference,
    entered_by,
    reading,
    rival_report,
    standing_report,
)
from campaign.services.errors import StaleError
from campaign.services.locks import locked
from campaign.strategy.turn import LossDice
from groundbridge.result import GroundResult
from groundbridge.result import check_result as check_ground_result
from spacebattle.results.result import BattleResult
from spacebattle.results.table_results import check_table_result, in_full
from spacebattle.setup import BattleSetup
from tabletop.errors import InputError

LONGEST_NOTE = 2000
_MOST_OBJECTED = 5 * LONGEST_NOTE


class DoubtError(InputError):
    """The result could have happened, but is taken only from someone who says that they are sure."""


class Seen(Struct, frozen=True):
    """What the sender of a result had in front of them."""

    corrects: UUID | None = None
    """The report that they started from."""
    read: str | None = None
    """The `reading` of the report that their page showed."""

    def covers(self, standing: ResultReport) -> bool:
        return self.corrects in (None, standing.id) if self.read is None else self.read == reading(standing)


UNSAID = Seen()


def can_answer(access: BattleAccess, report: ResultReport) -> bool:
    """The other side can, and so can a referee who is not on the side that entered it."""
    is_unanswered = report.status in (ResultReport.Status.PENDING, ResultReport.Status.DISPUTED)
    return is_unanswered and _may_accept(access, report)


def comparison(
    access: BattleAccess, earlier: ResultReport, report: ResultReport, differences: Sequence[Difference]
) -> Comparison:
    """`differences` are those of the two results; any of the notes is added."""
    notes = _tidied(earlier.note), _tidied(report.note)
    noted = [Difference("Note", notes[0] or "None", notes[1] or "None")] if notes[0] != notes[1] else []
    return Comparison(
        earlier_by=entered_by(access.battle, earlier),
        now_by=entered_by(access.battle, report),
        differences=(*differences, *noted),
        can_accept_earlier=access.battle.is_unsettled and earlier.side != report.side and _may_accept(access, earlier),
    )


def ask_first(doubts: Sequence[str], already_asked: Collection[str]) -> None:
    if new := [doubt for doubt in doubts if doubt not in already_asked]:
        raise DoubtError(f"{' '.join(new)} If that is right, say that you are sure and send it again.", place="sure")


def report_result(
    access: BattleAccess,
    result: Result,
    note: str = "",
    *,
    loss_dice: LossDice | None = None,
    shares: Mapping[str, int] | None = None,
    seen: Seen = UNSAID,
) -> ResultReport:
    """Enter a result, and return the report that then stands. From a referee who is on neither side, it is final."""
    if access.side is None:
        return settle_result(access, result, note, loss_dice=loss_dice, shares=shares, seen=seen)
    if _only_helps(access):
        raise PermissionDenied("You are lent to this side, and its commander enters the result.")
    battle = access.battle
    report = _draft(access, result, note, loss_dice or {}, shares or {})
    with locked(access.campaign):
        if battles.require_unsettled(battle).mode != Mode.TABLE:
            raise StaleError("This battle is not being played at a table. Ask the referee to change that first.")
        standing = standing_report(battle)
        is_independent = standing is not None and standing.side == 1 - access.side and standing.id != seen.corrects
        if standing and not is_independent:
            if _claim(battle, standing) == _claim(battle, report):
                return standing
            if standing.side == report.side and standing.author_id != report.author_id:
                _require_read(standing, seen)
        if not (standing and is_independent and _agree(battle, standing, report)):
            if standing and is_independent:
                _refuse_if_answered(battle, standing, report)
                _keep_what_was_unseen(battle, standing, report)
            _enter(report, standing)
            if battle.status != Battle.Status.DISPUTED or battle.awaits_correction:
                _mark(battle, Battle.Status.REPORTED)
            signals.result_reported.send(ResultReport, report=report)
            return report
    report.result = pack(replace(result, turns=result.turns or _result(battle, standing).turns))
    return _finish(access, report, Seen(corrects=standing.id))


def confirm_result(access: BattleAccess, report_id: UUID, *, earlier: bool = False) -> None:
    """Accept the report that this person read, or the other side's `earlier` one beside it, and put it on the map."""
    battle = access.battle
    report = _answerable(access, report_id, earlier=earlier)
    result = _result(battle, report)
    _check(battle, result, report.loss_dice)

    def accept() -> None:
        accepted = _answerable(access, report_id, earlier=earlier)
        battle.reports.update(status=ResultReport.Status.REPLACED)
        _answer(access, accepted, ResultReport.Status.ACCEPTED)

    battles.settle(battle, result, Mode.TABLE, author=access.user, loss_dice=report.loss_dice, also=accept)


def dispute_result(access: BattleAccess, report_id: UUID, objection: str) -> None:
    """A second objection to one report is added to the first."""
    objection = _tidied(objection)
    if not objection or len(objection) > LONGEST_NOTE:
        raise InputError(f"Say what is wrong with the result, in up to {LONGEST_NOTE} characters.", place="objection")
    with locked(access.campaign):
        report = _answerable(access, report_id)
        is_news = report.status != ResultReport.Status.DISPUTED
        if f"\n\n{objection}\n\n" not in f"\n\n{report.objection}\n\n":
            report.objection = f"{report.objection}\n\n{objection}".strip()
        if len(report.objection) > _MOST_OBJECTED:
            raise InputError(f"The objections to a report may have {_MOST_OBJECTED:,} characters.", place="objection")
        _answer(access, report, ResultReport.Status.DISPUTED)
        _mark(access.battle, Battle.Status.DISPUTED)
        if is_news:
            signals.result_disputed.send(ResultReport, report=report)


def settle_result(
    access: BattleAccess,
    result: Result,
    note: str = "",
    *,
    loss_dice: LossDice | None = None,
    shares: Mapping[str, int] | None = None,
    seen: Seen = UNSAID,
) -> ResultReport:
    """A referee's final word, whatever the battle's mode and whatever the sides have entered."""
    access.require_referee()
    report = _draft(access, result, note, loss_dice or {}, shares or {})
    report.side = None
    return _finish(access, report, seen)


def _finish(access: BattleAccess, report: ResultReport, seen: Seen) -> ResultReport:
    battle, report.status = access.battle, ResultReport.Status.ACCEPTED

    def enter() -> None:
        if standing := standing_report(battle):
            _require_read(standing, seen)
        _enter(report, standing)

    result = _result(battle, report)
    battles.settle(battle, result, Mode.TABLE, author=access.user, loss_dice=report.loss_dice, also=enter)
    return report


def _draft(
    access: BattleAccess, result: Result, note: str, loss_dice: LossDice, shares: Mapping[str, int]
) -> ResultReport:
    """A checked report, not yet stored."""
    note = _tidied(note)
    if len(note) > LONGEST_NOTE:
        raise InputError(f"A note may have up to {LONGEST_NOTE} characters.", place="note")
    _check(access.battle, result, loss_dice)
    return ResultReport(
        battle=access.battle,
        side=access.side,
        author=access.user,
        result=pack(result),
        note=note,
        loss_dice={ship: list(faces) for ship, faces in loss_dice.items() if faces},
        shares=dict(shares),
    )


def _tidied(text: str) -> str:
    return normalize_newlines(text).strip()


def _check(battle: Battle, result: Result, loss_dice: LossDice) -> None:
    if isinstance(result, BattleResult) and battle.kind == Battle.Kind.SPACE:
        setup = battles.space_battle(battle).setup
        check_table_result(setup, result)
        _check_loss_dice(setup, loss_dice)
    elif isinstance(result, GroundResult) and battle.kind == Battle.Kind.GROUND:
        check_ground_result(battles.zone_battle(battle).battle, result)
    else:
        raise InputError(f"This is a {battle.kind} battle, and that is not a {battle.kind} result.")


def _check_loss_dice(setup: BattleSetup, loss_dice: LossDice) -> None:
    names = {ship.id: ship.name for side in setup.sides for ship in side.ships}
    for ship, faces in loss_dice.items():
        if ship not in names:
            raise InputError(f'there is no ship "{ship}" in this battle', place="loss_dice")
        if not all(1 <= face <= 6 for face in faces):
            raise InputError(f"the dice for {names[ship]} must each show 1 to 6", place="loss_dice")


def _result(battle: Battle, report: ResultReport) -> Result:
    result = battles.space_result(report) if battle.kind == Battle.Kind.SPACE else battles.ground_result(report)
    assert result is not None
    return result


def _comparable(battle: Battle, report: ResultReport) -> Result:
    result = _result(battle, report)
    if isinstance(result, BattleResult):
        return replace(in_full(battles.space_battle(battle).setup, result), reason="")
    return result


def _claim(battle: Battle, report: ResultReport) -> tuple[object, ...]:
    return _comparable(battle, report), report.loss_dice, report.shares, _tidied(report.note)


def _agree(battle: Battle, one: ResultReport, other: ResultReport) -> bool:
    """Their notes may differ, and one may leave the number of turns out."""
    first, second = _comparable(battle, one), _comparable(battle, other)
    turns = first.turns or second.turns
    return one.loss_dice == other.loss_dice and replace(first, turns=turns) == replace(
        second, turns=second.turns or turns
    )


def _require_read(standing: ResultReport, seen: Seen) -> None:
    if not seen.covers(standing):
        raise StaleError(
            "Someone entered a result or an objection while you were filling this in. "
            "Read it, and send yours again if it should stand."
        )


def _refuse_if_answered(battle: Battle, standing: ResultReport, report: ResultReport) -> None:
    """A report that arrives again must not undo the correction that answered it."""
    own = rival_report(standing)
    if own and _claim(battle, own) == _claim(battle, report):
        raise StaleError("You sent that report before, and the other side has answered it. Read their report first.")


def _keep_what_was_unseen(battle: Battle, standing: ResultReport, report: ResultReport) -> None:
    """The sender could not know the other side's landings or dice, so saying nothing of them denies nothing."""
    theirs, result = _result(battle, standing), _result(battle, report)
    if not (isinstance(theirs, BattleResult) and isinstance(result, BattleResult)) or standing.side is None:
        return
    setup = battles.space_battle(battle).setup
    secret = {one.id for one in setup.sides[standing.side].landings} - {one.id for one in result.landings}
    fuller = replace(result, landings=(*result.landings, *(one for one in theirs.landings if one.id in secret)))
    report.loss_dice = standing.loss_dice | report.loss_dice
    try:
        check_table_result(setup, fuller)
    except InputError:
        return  # They do not fit this account of the battle, and are shown as a difference.
    report.result = pack(fuller)


def _enter(report: ResultReport, standing: ResultReport | None) -> None:
    report.battle.reports.update(status=ResultReport.Status.REPLACED)
    report.replaces = standing
    report.save(force_insert=True)


def _may_accept(access: BattleAccess, report: ResultReport) -> bool:
    """Nobody accepts a referee's own report: it is unsettled only because they undid it."""
    has_a_say = access.is_referee or (access.side is not None and not _only_helps(access))
    return report.side not in (None, access.side) and has_a_say


def _only_helps(access: BattleAccess) -> bool:
    """They move part of a force whose own commander is at the table, and may be that commander's rival (C34)."""
    return Chair.objects.lent_in(access.battle).filter(user=access.user, part=Chair.Part.SECOND).exists()


def _answerable(access: BattleAccess, report_id: UUID, *, earlier: bool = False) -> ResultReport:
    standing = standing_report(battles.require_unsettled(access.battle))
    if standing is None or standing.id != report_id:
        raise StaleError("That result has been replaced. Read the new one first.")
    report = rival_report(standing) if earlier else standing
    if report is None:
        raise InputError("Only one side has reported this battle.", place="earlier")
    if not _may_accept(access, report):
        raise PermissionDenied("The other side must answer this result.")
    return report


def _answer(access: BattleAccess, report: ResultReport, status: ResultReport.Status) -> None:
    report.status, report.answered_by = status, access.user
    report.save(update_fields=["status", "answered_by", "objection"])


def _mark(battle: Battle, status: Battle.Status) -> None:
    battle.status = status
    battle.save(update_fields=["status"])
