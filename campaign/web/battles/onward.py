"""Where a campaign's battle leads next, and the way back from it."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.models.battles import Battle
from campaign.models.campaigns import Mode
from campaign.services.access import BattleAccess


def go_onward(at: BattleAccess) -> HttpResponse:
    return redirect(next_page(at.battle), at.campaign.slug, at.battle.id)


def next_page(battle: Battle) -> str:
    if battle.kind == Battle.Kind.GROUND:
        is_to_be_played = battle.status == Battle.Status.OPEN and battle.mode != Mode.ENGINE
        return "ground:briefing" if is_to_be_played else "ground:result"
    if battle.status == Battle.Status.OPEN:
        return {Mode.ENGINE: "battles:replay", Mode.ONLINE: "online:play"}.get(
            Mode(battle.mode), "table_battles:result"
        )
    return "battles:replay" if battle.replays.exists() else "table_battles:result"


def way_back(at: BattleAccess) -> str:
    return reverse("battles:list", args=[at.campaign.slug]) if at.member else ""
