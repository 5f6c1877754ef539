"""The referee's one page, and the buttons on it."""

from hashlib import sha256
from http import HTTPStatus
from uuid import UUID

import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaign.models.campaigns import Mode
from campaign.services import blind_referee
from campaign.services.access import Access, battle_access
from campaign.services.accounts import seating
from campaign.services.announcements import LONGEST_REASON
from campaign.services.battles import battles
from campaign.services.nights import boards
from campaign.services.play import deadlines, turns
from campaign.services.referee import desk as desks
from campaign.services.referee import house_rules
from campaign.services.views import last_resolved_turn
from campaign.web.referee.guards import pressed, referee_view


class TurnForm(forms.Form):
    turn = forms.IntegerField()
    timeline = forms.IntegerField()


class _Extension(forms.Form):
    days = forms.IntegerField()
    deadline = forms.DateTimeField()


class _Deadline(TurnForm):
    date = forms.DateField()


class _Abandoned(TurnForm):
    faction = forms.CharField()


class _Mode(forms.Form):
    mode = forms.ChoiceField(choices=Mode.choices)


class _Look(forms.Form):
    reason = forms.CharField(max_length=LONGEST_REASON)
    next = forms.CharField(required=False)


@referee_view
@require_safe
def desk(request: HttpRequest, access: Access) -> HttpResponse:
    """The page polls itself, naming what it has `seen`, so that it is redrawn only when something has changed."""
    state = desks.desk(access)
    needs_planning = boards.needs_planning(access)
    version = sha256(msgspec.json.encode([state, needs_planning])).hexdigest()[:16]
    if request.GET.get("seen") == version:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if request.GET.get("turn", str(state.status.turn)) != str(state.status.turn):
        return HttpResponseClientRefresh()  # The turn is also in the page's frame.
    context = {
        "access": access,
        "desk": state,
        "version": version,
        "needs_planning": needs_planning,
        "waiting_for": [faction.name for faction in state.factions if not faction.ready and not faction.eliminated],
        "awaited": sum(battle.holds_up_turn for battle in state.battles),
        "turn_limit": house_rules.rules_of(access.campaign).turn_limit,
        "last_turn": last_resolved_turn(access.campaign),
        "has_failed_notices": any(job.is_notice for job in state.failed_jobs),
        "is_blind": blind_referee.is_blind(access),
        "announcements": access.campaign.announcements.all()[:4],
    }
    return render(request, "referee/desk.html", context)


@referee_view
@require_POST
def resolve(request: HttpRequest, access: Access) -> HttpResponse:
    turns.resolve_now(access, **pressed(TurnForm, request))
    return _back(access)


@referee_view
@require_POST
def move_on(request: HttpRequest, access: Access) -> HttpResponse:
    turns.close_now(access, **pressed(TurnForm, request))
    return _back(access)


@referee_view
@require_POST
def extend(request: HttpRequest, access: Access) -> HttpResponse:
    deadlines.extend_deadline(access, **pressed(_Extension, request))
    return _back(access)


@referee_view
@require_POST
def set_deadline(request: HttpRequest, access: Access) -> HttpResponse:
    chosen = pressed(_Deadline, request)
    if not deadlines.set_deadline(access, chosen.pop("date"), **chosen):
        messages.info(request, "That is already the deadline.")
    return _back(access)


@referee_view
@require_POST
def discard_orders(request: HttpRequest, access: Access) -> HttpResponse:
    discarded = seating.discard_orders_left(access, **pressed(_Abandoned, request))
    messages.info(request, "Those orders are discarded." if discarded else "There were no orders to discard.")
    return _back(access)


@referee_view
@require_POST
def pause(request: HttpRequest, access: Access) -> HttpResponse:
    deadlines.pause(access)
    return _back(access)


@referee_view
@require_POST
def resume(request: HttpRequest, access: Access) -> HttpResponse:
    deadlines.resume(access)
    return _back(access)


@referee_view
@require_POST
def set_mode(request: HttpRequest, access: Access, battle_id: UUID) -> HttpResponse:
    battles.set_mode(battle_access(access.user, access.campaign.slug, battle_id), pressed(_Mode, request)["mode"])
    return _back(access)


@referee_view
@require_POST
def retry_job(request: HttpRequest, access: Access, job_id: UUID) -> HttpResponse:
    desks.retry_job(access, job_id)
    messages.success(request, "Trying again.")
    return _back(access)


@referee_view
@require_POST
def dismiss_notices(request: HttpRequest, access: Access) -> HttpResponse:
    desks.dismiss_failed_notices(access)
    return _back(access)


@referee_view
@require_POST
def begin_look(request: HttpRequest, access: Access) -> HttpResponse:
    look = pressed(_Look, request)
    blind_referee.begin_look(access, look["reason"])
    is_local = look["next"].startswith("/") and url_has_allowed_host_and_scheme(look["next"], None)
    return redirect(look["next"]) if is_local else _back(access)


@referee_view
@require_POST
def end_look(request: HttpRequest, access: Access) -> HttpResponse:
    blind_referee.end_look(access)
    return _back(access)


def _back(access: Access) -> HttpResponse:
    return redirect("referee:desk", access.campaign.slug)
