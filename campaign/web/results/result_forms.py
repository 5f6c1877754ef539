"""What the forms for entering a result share."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest

from campaign.models.battles import ResultReport
from campaign.services.access import BattleAccess
from campaign.services.battles import result_history, result_reports
from campaign.services.battles.result_reports import Seen
from tabletop.errors import InputError


def seen_by(request: HttpRequest) -> Seen:
    """From the hidden fields of `table_battles/seen.html`."""
    given = request.POST.get("seen")
    return Seen(corrects=report_id(given) if given else None, read=request.POST.get("read"))


def report_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise InputError("the form does not say which result it answers; reload and try again") from None


def starting_report(request: HttpRequest, at: BattleAccess, standing: ResultReport | None) -> ResultReport | None:
    """The report that the form was, or is to be, filled in from."""
    return result_history.find_report(at.battle, seen_by(request).corrects) if request.method == "POST" else standing


def answer(request: HttpRequest, at: BattleAccess, answered: UUID) -> None:
    if "dispute" in request.POST:
        result_reports.dispute_result(at, answered, request.POST.get("objection", "").replace("\0", ""))
    else:
        result_reports.confirm_result(at, answered, earlier="earlier" in request.POST)
        messages.success(request, "The result is confirmed, and is on the map.")


def say_what_happened(request: HttpRequest, report: ResultReport, before: ResultReport | None) -> None:
    """`report` stands now, and `before` stood when the form arrived."""
    if report.status == ResultReport.Status.ACCEPTED:
        agreed = "" if report.side is None else "Both sides reported the same. "
        messages.success(request, f"{agreed}The result is on the map.")
    elif report == before:
        messages.info(request, "That is the result as it stands, so nothing was changed.")
    elif before and before.side != report.side and before.id != seen_by(request).corrects:
        messages.warning(request, "The other side had sent a report too. Yours is sent, and both are shown below.")
    else:
        messages.success(request, "The result is sent to the other side.")
