"""What stands behind a reported result: the reports that it replaced, and the objections to them."""

from uuid import UUID

from msgspec import Struct

from campaign.models.battles import Battle, ResultReport
from campaign.services.errors import StaleError


class Objection(Struct, frozen=True):
    by: str
    text: str
    is_current: bool
    """It answers the report that stands, and not an earlier one."""


class Difference(Struct, frozen=True):
    """One thing on which two reports differ, in words."""

    what: str
    earlier: str
    now: str


class Comparison(Struct, frozen=True, kw_only=True):
    """How the report that stands differs from the other side's last one, or else from the one that it replaced."""

    earlier_by: str
    now_by: str
    differences: tuple[Difference, ...]
    can_accept_earlier: bool


def standing_report(battle: Battle) -> ResultReport | None:
    """The report that is pending, disputed or accepted. Read it with `battles.space_result` or `ground_result`."""
    return battle.reports.exclude(status=ResultReport.Status.REPLACED).select_related("author").first()


def history(report: ResultReport | None) -> list[ResultReport]:
    """A report and those that led to it, newest first."""
    if report is None:
        return []
    chain = [report]
    others = ResultReport.objects.filter(battle=report.battle_id).exclude(id=report.id)
    unvisited: dict[UUID | None, ResultReport] = {one.id: one for one in others} if report.replaces_id else {}
    while earlier := unvisited.pop(chain[-1].replaces_id, None):
        chain.append(earlier)
    return chain


def find_report(battle: Battle, report_id: UUID | None) -> ResultReport | None:
    """The report that a correction starts from, if it names one."""
    if report_id is None:
        return None
    report = battle.reports.filter(id=report_id).first()
    if report is None:
        raise StaleError("This battle has no such report to correct. Read its result again.")
    return report


def rival_report(report: ResultReport) -> ResultReport | None:
    """The other side's last word before this report."""
    if report.side is None:
        return None
    return next((one for one in history(report) if one.side == 1 - report.side), None)


def compared_report(report: ResultReport) -> ResultReport | None:
    return rival_report(report) or report.replaces


def entered_by(battle: Battle, report: ResultReport) -> str:
    return "the referee" if report.side is None else str(battle.sides[report.side])


def objections(battle: Battle, report: ResultReport | None) -> list[Objection]:
    """Oldest first. Each stands until the battle is settled, whatever is reported after it."""
    return [
        Objection(battle.sides[1 - one.side], one.objection, one == report)
        for one in reversed(history(report))
        if one.objection and one.side is not None
    ]


def objection_text(battle: Battle, report: ResultReport | None) -> str:
    return "\n\n".join(one.text for one in objections(battle, report))


def reading(report: ResultReport | None) -> str:
    """A token that changes with each new report or objection, by which a form says what its reader was shown."""
    return f"{report.id}/{len(report.objection)}" if report else "nothing"
