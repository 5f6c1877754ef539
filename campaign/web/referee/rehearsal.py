"""Trying the turn, and reading each side's report before it is published."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaign.services.access import Access
from campaign.services.referee import rehearsal_reports, rehearsals
from campaign.web.referee.desk import TurnForm
from campaign.web.referee.guards import pressed, referee_view


@referee_view
@require_safe
def rehearsal(request: HttpRequest, access: Access) -> HttpResponse:
    faction = request.GET.get("faction") or None
    state = rehearsal_reports.read_rehearsal(access, faction) if access.sees_all else None
    return render(request, "referee/rehearsal.html", {"access": access, "faction": faction, "state": state})


@referee_view
@require_POST
def rehearse(request: HttpRequest, access: Access) -> HttpResponse:
    rehearsals.rehearse(access, **pressed(TurnForm, request))
    return redirect("referee:rehearsal", access.campaign.slug)
