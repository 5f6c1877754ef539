"""Rewinding and undoing. Each first shows what it would take away."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.services.access import Access
from campaign.services.announcements import LONGEST_REASON
from campaign.services.referee import rewind as rewinds
from campaign.services.referee import undo as undos
from campaign.services.referee.consequences import Consequences
from campaign.web.referee.guards import pressed, referee_view
from campaign.web.refusals import sentence
from tabletop.errors import InputError


class _Destination(forms.Form):
    turn = forms.IntegerField()
    to_start = forms.BooleanField(required=False)


class _Consent(forms.Form):
    reason = forms.CharField(max_length=LONGEST_REASON)
    seen = forms.IntegerField(required=False)
    timeline = forms.IntegerField(required=False)


@referee_view
def rewind(request: HttpRequest, access: Access) -> HttpResponse:
    campaign, refusal = access.campaign, ""
    destination = _Destination(request.POST or request.GET)
    if not destination.is_valid():
        return _refuse(request, access, InputError("Choose a turn to go back to."))
    turn, to_start = destination.cleaned_data["turn"], destination.cleaned_data["to_start"]
    if request.method == "POST":
        try:
            rewinds.rewind(access, turn, to_start=to_start, **pressed(_Consent, request))
        except InputError as error:
            refusal = _cause_to_read_again(error)
        else:
            messages.success(request, f"Turn {turn} is open again, with the orders that were saved for it.")
            return redirect("referee:desk", campaign.slug)
    else:
        to_start |= campaign.takes_orders and turn == campaign.turn
    try:
        outcome = rewinds.preview_rewind(access, turn, to_start=to_start)
    except InputError as error:
        return _refuse(request, access, error)
    title = f"Rewind to the {'start' if to_start else 'orders'} of turn {turn}"
    return _page(request, access, outcome, title=title, refusal=refusal, is_rewind=True, to_start=to_start)


@referee_view
def undo(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        try:
            consent = pressed(_Consent, request)
            undos.undo(access, number, consent["reason"], seen=consent["seen"])
        except InputError as error:
            refusal = _cause_to_read_again(error)
        else:
            messages.success(request, "That is undone, and the factions concerned are told.")
            return redirect("referee:desk", access.campaign.slug)
    try:
        outcome = undos.preview_undo(access, number)
    except InputError as error:
        return _refuse(request, access, error)
    return _page(request, access, outcome, title="Undo", refusal=refusal)


def _cause_to_read_again(error: InputError) -> str:
    """A list that has gone out of date is shown afresh, with the reason as it was typed."""
    if error.place != "seen":
        raise error
    return sentence(error, placed=False)


def _page(request: HttpRequest, access: Access, outcome: Consequences, **context: object) -> HttpResponse:
    context |= {"access": access, "outcome": outcome, "reason": request.POST.get("reason", "")}
    return render(request, "referee/going_back.html", context)


def _refuse(request: HttpRequest, access: Access, error: InputError) -> HttpResponse:
    messages.error(request, sentence(error, placed=False))
    return redirect("referee:history", access.campaign.slug)
