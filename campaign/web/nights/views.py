"""The night's one page, the buttons on it, and the calendar feed."""

from typing import get_args

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.services.access import Access
from campaign.services.addresses import shareable_link
from campaign.services.nights import boards, calendars, meetings, publishing
from campaign.services.nights.meetings import Answer
from campaign.web.referee.guards import member_view, pressed, referee_view
from campaign.web.sending.shown_once import is_spent, seed_of

_CHOSEN = {
    "play": "That game has a table.",
    "settle": "That game is swapped out, and the next best takes its place if there is one.",
    "hold": "That game is held over to the night after.",
}


class _Answer(forms.Form):
    day = forms.DateField()
    answer = forms.TypedChoiceField(choices=Answer.choices, coerce=Answer)


class _Choice(forms.Form):
    game = forms.UUIDField()
    choice = forms.ChoiceField(choices=[(choice, choice) for choice in get_args(publishing.Choice)])


class _Publication(forms.Form):
    version = forms.UUIDField()


@member_view
@require_safe
def night(request: HttpRequest, access: Access) -> HttpResponse:
    return _page(request, access)


@member_view
@require_POST
def answer(request: HttpRequest, access: Access) -> HttpResponse:
    meetings.set_answer(access, **pressed(_Answer, request))
    now = boards.night(access)
    if now.own_games and now.own_answer != Answer.COMING:
        messages.warning(request, "You already have a table. Name a stand-in, or ask the referee to hold it over.")
    else:
        messages.success(request, "Your answer is saved.")
    return _back(access)


@referee_view
@require_POST
def choose(request: HttpRequest, access: Access) -> HttpResponse:
    chosen = pressed(_Choice, request)
    publishing.choose(access, **chosen)
    messages.success(request, _CHOSEN[chosen["choice"]])
    return _back(access)


@referee_view
@require_POST
def publish(request: HttpRequest, access: Access) -> HttpResponse:
    published = publishing.publish_as(access, **pressed(_Publication, request))
    if published.games:
        messages.success(request, "The night is published.")
    else:
        messages.info(request, "No game was given a table. Any that waited are settled or held over.")
    return _back(access)


@member_view
@require_POST
@never_cache
def issue_calendar(request: HttpRequest, access: Access) -> HttpResponse:
    secret = calendars.issue_link(access, seed=seed_of(request))
    link = shareable_link(request, reverse("nights:calendar", args=[secret]))
    return _page(request, access, "" if is_spent(request, secret) else link)


@member_view
@require_POST
def revoke_calendar(request: HttpRequest, access: Access) -> HttpResponse:
    had_one = calendars.revoke_link(access)
    messages.info(request, "Your calendar link no longer works." if had_one else "You have no calendar link.")
    return _back(access)


@require_safe
@never_cache
def calendar(request: HttpRequest, secret: str) -> HttpResponse:
    return HttpResponse(calendars.feed(secret), content_type="text/calendar; charset=utf-8")


def _page(request: HttpRequest, access: Access, secret: str = "") -> HttpResponse:
    context: dict[str, object] = {"access": access, "secret": secret, "has_calendar": calendars.has_link(access)}
    if access.campaign.has_nights:
        plan = boards.plan(access) if access.is_referee else None
        context |= {"night": boards.night(access), "plan": plan, "answers": Answer}
    return render(request, "nights/night.html", context)


def _back(access: Access) -> HttpResponse:
    return redirect("nights:night", access.campaign.slug)
