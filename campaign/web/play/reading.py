"""The turn report, the ledger and the standings."""

from itertools import groupby

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.services import views
from campaign.services.access import visible_battles
from campaign.services.history.reports import report_of, score_history
from campaign.spreadsheets import write_csv
from campaign.strategy import reports
from campaign.web.play.planning import Planning, turn_asked_for
from campaign.web.play.score_chart import draw_scores


@login_required
@require_safe
def report(request: HttpRequest, slug: str) -> HttpResponse:
    planning = Planning.of(request, slug)
    access, viewer = planning.access, planning.view.viewer
    latest = views.last_resolved_turn(access.campaign)
    turn = turn_asked_for(request) or latest
    return planning.render(
        request,
        "play/report.html",
        turn=turn,
        turns=range(latest, 0, -1),
        report=report_of(access, turn, viewer, whole=viewer is None) if turn else None,
        battles={battle.key: battle for battle in visible_battles(access).filter(turn__lte=turn)},
    )


@login_required
@require_safe
def ledger(request: HttpRequest, slug: str) -> HttpResponse:
    planning = Planning.of(request, slug)
    view = planning.view
    lines = reports.ledger(view, views.events_of(planning.access, view.viewer, whole=view.viewer is None))
    if request.GET.get("format") == "csv":
        rows = [(one.turn, view.factions[one.faction].name, one.text, one.amount, one.balance) for one in lines]
        return HttpResponse(
            write_csv(("turn", "faction", "entry", "FTP", "balance"), rows),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": 'attachment; filename="ledger.csv"'},
        )
    by_turn = [(turn, list(group)) for turn, group in groupby(lines, key=lambda line: line.turn)]
    pages = [(turn, group, sum(line.amount for line in group)) for turn, group in reversed(by_turn)]
    committed = planning.plan.me.treasury - view.me.treasury if view.viewer else 0
    return planning.render(request, "play/ledger.html", pages=pages, committed=committed)


@login_required
@require_safe
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    planning = Planning.of_public_page(request, slug)
    history = score_history(planning.access)
    return planning.render(
        request,
        "play/standings.html",
        standings=reports.standings(planning.view),
        history=history,
        chart=draw_scores(history, planning.view.factions) if history else None,
    )
