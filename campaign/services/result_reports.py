"""Results from a table. One side enters, the other confirms or disputes, and a referee can settle."""

from functools import partial
from uuid import UUID

from django.core.exceptions import PermissionDenied

from campaign.models.battles import Battle, ResultReport
from campaign.models.campaigns import Mode
from campaign.models.packing import pack
from campaign.services import battles, signals
from campaign.services.access import BattleAccess
from campaign.services.battles import Result
from campaign.services.errors import StaleError
from campaign.services.locks import locked
from campaign.strategy.turn import LossDice
from groundbridge.result import GroundResult
from groundbridge.result import check_result as check_ground_result
from spacebattle.errors import InputError
from spacebattle.result import BattleResult
from spacebattle.result_checks import check_result as check_space_result
from spacebattle.setup import BattleSetup

LONGEST_NOTE = 2000


def standing_report(battle: Battle) -> ResultReport | None:
    """The report that is pending, disputed or accepted. Read it with `battles.space_result` or `ground_result`."""
    return battle.reports.exclude(status=ResultReport.Status.REPLACED).select_related("author").first()


def can_answer(access: BattleAccess, report: ResultReport) -> bool:
    """The other side can, and so can a referee who is not on the side that entered it."""
    is_unanswered = report.status in (ResultReport.Status.PENDING, ResultReport.Status.DISPUTED)
    return is_unanswered and access.side != report.side and (access.side is not None or access.is_referee)


def report_result(
    access: BattleAccess, result: Result, note: str = "", *, loss_dice: LossDice | None = None
) -> ResultReport:
    """Enter a result in place of any earlier one. From a referee who is on neither side, it is final."""
    if access.side is None:
        return settle_result(access, result, note, loss_dice=loss_dice)
    battle = access.battle
    report = _draft(access, result, note, loss_dice or {})
    with locked(access.campaign):
        if battles.require_unsettled(battle).mode != Mode.TABLE:
            raise StaleError("This battle is not being played at a table. Ask the referee to change that first.")
        standing = standing_report(battle)
        if standing and _claim(standing) == _claim(report):
            return standing
        _enter(report)
        _mark(battle, Battle.Status.REPORTED)
        signals.result_reported.send(ResultReport, report=report)
    return report


def confirm_result(access: BattleAccess, report_id: UUID) -> None:
    """Accept the report that this person read, and put its result on the map."""
    battle = access.battle
    report = _answerable(access, report_id)
    result = battles.space_result(report) if battle.kind == Battle.Kind.SPACE else battles.ground_result(report)
    assert result is not None

    def accept() -> None:
        _answer(access, _answerable(access, report_id), ResultReport.Status.ACCEPTED)

    battles.settle(battle, result, Mode.TABLE, author=access.user, loss_dice=report.loss_dice, also=accept)


def dispute_result(access: BattleAccess, report_id: UUID, objection: str) -> None:
    if not objection.strip() or len(objection) > LONGEST_NOTE:
        raise InputError(f"Say what is wrong with the result, in up to {LONGEST_NOTE} characters.", place="objection")
    with locked(access.campaign):
        report = _answerable(access, report_id)
        is_news = report.status != ResultReport.Status.DISPUTED
        report.objection = objection.strip()
        _answer(access, report, ResultReport.Status.DISPUTED)
        _mark(access.battle, Battle.Status.DISPUTED)
        if is_news:
            signals.result_disputed.send(ResultReport, report=report)


def settle_result(
    access: BattleAccess, result: Result, note: str = "", *, loss_dice: LossDice | None = None
) -> ResultReport:
    """A referee's final word, whatever the battle's mode and whatever the sides have entered."""
    access.require_referee()
    report = _draft(access, result, note, loss_dice or {})
    report.side, report.status = None, ResultReport.Status.ACCEPTED
    enter = partial(_enter, report)
    battles.settle(access.battle, result, Mode.TABLE, author=access.user, loss_dice=report.loss_dice, also=enter)
    return report


def _draft(access: BattleAccess, result: Result, note: str, loss_dice: LossDice) -> ResultReport:
    """A checked report, not yet stored."""
    battle = access.battle
    if len(note) > LONGEST_NOTE:
        raise InputError(f"A note may have up to {LONGEST_NOTE} characters.", place="note")
    if isinstance(result, BattleResult) and battle.kind == Battle.Kind.SPACE:
        setup = battles.space_battle(battle).setup
        check_space_result(setup, result)
        _check_loss_dice(setup, loss_dice)
    elif isinstance(result, GroundResult) and battle.kind == Battle.Kind.GROUND:
        check_ground_result(battles.zone_battle(battle).battle, result)
    else:
        raise InputError(f"This is a {battle.kind} battle, and that is not a {battle.kind} result.")
    dice = {ship: list(faces) for ship, faces in loss_dice.items()}
    return ResultReport(
        battle=battle, side=access.side, author=access.user, result=pack(result), note=note, loss_dice=dice
    )


def _check_loss_dice(setup: BattleSetup, loss_dice: LossDice) -> None:
    names = {ship.id: ship.name for side in setup.sides for ship in side.ships}
    for ship, faces in loss_dice.items():
        if ship not in names:
            raise InputError(f'there is no ship "{ship}" in this battle', place="loss_dice")
        if not all(1 <= face <= 6 for face in faces):
            raise InputError(f"the dice for {names[ship]} must each show 1 to 6", place="loss_dice")


def _claim(report: ResultReport) -> tuple[object, ...]:
    return report.side, report.status, bytes(report.result), report.loss_dice, report.note


def _enter(report: ResultReport) -> None:
    report.battle.reports.update(status=ResultReport.Status.REPLACED)
    report.save(force_insert=True)


def _answerable(access: BattleAccess, report_id: UUID) -> ResultReport:
    report = standing_report(battles.require_unsettled(access.battle))
    if report is None or report.id != report_id:
        raise StaleError("That result has been replaced. Read the new one first.")
    if not can_answer(access, report):
        raise PermissionDenied("The other side must answer this result.")
    return report


def _answer(access: BattleAccess, report: ResultReport, status: ResultReport.Status) -> None:
    report.status, report.answered_by = status, access.user
    report.save(update_fields=["status", "answered_by", "objection"])


def _mark(battle: Battle, status: Battle.Status) -> None:
    battle.status = status
    battle.save(update_fields=["status"])
