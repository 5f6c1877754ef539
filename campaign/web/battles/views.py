"""A campaign's battles, and the way in to each."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaign.models.battles import Battle
from campaign.services.access import access_to, battle_access, visible_battles

_BATTLES_A_PAGE = 50


@login_required
@require_safe
def battle_list(request: HttpRequest, slug: str) -> HttpResponse:
    access = access_to(request.user, slug)
    battles = visible_battles(access)
    fought = Paginator(battles.filter(status=Battle.Status.SETTLED), _BATTLES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "battles/list.html", {"access": access, "open": battles.unsettled(), "fought": fought})


@login_required
@require_safe
def open_battle(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    """Go to the page that this battle needs next."""
    battle = battle_access(request.user, slug, battle_id).battle
    if battle.kind == Battle.Kind.GROUND:
        page = "ground:briefing" if battle.status == Battle.Status.OPEN else "ground:result"
    else:
        page = "record:result"
    return redirect(page, slug, battle.id)
