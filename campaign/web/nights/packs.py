"""Every pack of the night on one page, in table order."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.models.battles import Battle
from campaign.services.access import Access, BattleAccess, battle_access, visible_battles
from campaign.services.ground import briefings
from campaign.services.nights import boards
from campaign.web.ground.pages import entry_url
from campaign.web.referee.guards import referee_view
from campaign.web.table_battles.views import pack_context
from groundbridge.battle import ROLES


@referee_view
@require_safe
def packs(request: HttpRequest, access: Access) -> HttpResponse:
    """A blind referee gets the sheets of their own side, and otherwise only a card that leads each player to theirs."""
    campaign = access.campaign
    if not campaign.has_nights:
        return redirect("nights:night", campaign.slug)
    night = boards.night(access)
    readable = boards.published_tables(campaign).filter(battle__in=visible_battles(access).values("id"))
    battles = {table.number: table.battle_id for table in readable}
    tables = [
        (table, _sheets(battle_access(access.user, campaign.slug, battles[table.number])))
        if table.number in battles
        else (table, None)
        for table in night.tables
        if not table.is_over
    ]
    night_url = settings.SITE_URL + reverse("nights:night", args=[campaign.slug])
    context = {"access": access, "night": night, "tables": tables, "night_url": night_url}
    return render(request, "nights/packs.html", context)


def _sheets(at: BattleAccess) -> dict[str, object]:
    if at.battle.kind == Battle.Kind.SPACE:
        return pack_context(at)
    dossier = briefings.load_dossier(at.battle)
    roles = [role for side, role in enumerate(ROLES) if at.can_see(side) and (dossier.row.released or at.sees_all)]
    return {
        "at": at,
        "battle": at.battle,
        "briefings": [dossier.briefing(role) for role in roles],
        "revision": dossier.row.revision,
        "entry_url": entry_url(at),
    }
