"""Arranging a battle: its date, and who stands in for a commander who cannot come (C15)."""

from datetime import datetime
from uuid import UUID
from zoneinfo import ZoneInfo

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign.services.access import BattleAccess, battle_access
from campaign.services.accounts import invitations
from campaign.services.addresses import shareable_link
from campaign.services.battles import battles
from campaign.web.referee.guards import pressed
from campaign.web.sending.editing import Entry, FormEditing
from campaign.web.sending.shown_once import is_spent, seed_of


class _Date(forms.Form):
    when = forms.DateTimeField(required=False)


class _StandIn(forms.Form):
    faction = forms.CharField()
    username = forms.CharField(required=False, max_length=150)


@login_required
@require_safe
def arrange(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    return _page(request, battle_access(request.user, slug, battle_id))


@login_required
@require_POST
def set_date(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    access = battle_access(request.user, slug, battle_id)
    with timezone.override(ZoneInfo(access.campaign.time_zone)):
        when: datetime | None = pressed(_Date, request)["when"]
    editing = _date_editing(request, access, is_sent=True)
    if editing.is_untouched:
        return redirect("referee:arrange", slug, battle_id)
    with editing.saving():
        battles.set_game_night(access, when)
    messages.success(request, "The date is set, and both sides can see it." if when else "The date is cleared.")
    return redirect("referee:arrange", slug, battle_id)


@login_required
@require_POST
def name_stand_in(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    invitations.name_stand_in(battle_access(request.user, slug, battle_id), **pressed(_StandIn, request))
    return redirect("referee:arrange", slug, battle_id)


@login_required
@require_POST
@never_cache
def invite_stand_in(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    access = battle_access(request.user, slug, battle_id)
    _, path = invitations.invite_stand_in(access, pressed(_StandIn, request)["faction"], seed=seed_of(request))
    return _page(request, access, secret="" if is_spent(request, path) else shareable_link(request, path))


def _date_editing(request: HttpRequest, access: BattleAccess, *, is_sent: bool) -> FormEditing:
    when, zone = access.battle.game_night, ZoneInfo(access.campaign.time_zone)
    shown = [f"{when.astimezone(zone):%Y-%m-%dT%H:%M}"] if when else []
    return FormEditing(request, lambda: [Entry("The date", "when", shown)], is_sent=is_sent)


def _page(request: HttpRequest, access: BattleAccess, secret: str = "") -> HttpResponse:
    member = access.member
    commands = [
        (access.campaign.faction_names.get(combatant.faction), combatant)
        for combatant in access.battle.combatants.select_related("stand_in")
        if member and member.can_see(combatant.faction)
    ]
    context = {"access": member, "battle": access.battle, "commands": commands, "secret": secret}
    editing = _date_editing(request, access, is_sent=False)
    return render(request, "referee/arrange.html", context | {"editing": editing})
