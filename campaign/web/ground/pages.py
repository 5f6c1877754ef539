"""What the pages of one ground battle share."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.models.battles import Battle
from campaign.services.access import BattleAccess
from campaign.services.ground.briefings import own_role
from campaign.web.frame.navigation import Link
from groundbridge.battle import ROLES, Role


def named_role(name: str) -> Role:
    for role in ROLES:
        if role == name:
            return role
    raise Http404


def battle_url(at: BattleAccess, route: str, *args: str) -> str:
    return reverse(f"ground:{route}", args=[at.campaign.slug, at.battle.id, *args])


def entry_url(at: BattleAccess) -> str:
    """The address in a result slip's QR code. It is the same for both sides, and leads each to its own tally."""
    return f"{settings.SITE_URL}{battle_url(at, 'table')}"


def battle_page(
    request: HttpRequest, at: BattleAccess, template: str, context: dict[str, object], role: Role | None = None
) -> HttpResponse:
    """Render a page with the battle's tabs and addresses. `role` is the side that the page is about."""
    urls = {route: battle_url(at, route) for route in ("result", "answer", "quick", "rewrite", "redraw", "release")}
    urls["offline"] = " ".join(battle_url(at, route) for route in ("table", "briefing", "result"))
    if role:
        urls |= {"swap": battle_url(at, "swap", role), "table": battle_url(at, "side-table", role)}
    shared = {"at": at, "access": at.member, "battle": at.battle, "urls": urls, "battle_tabs": _tabs(at, request.path)}
    return render(request, f"ground/{template}.html", shared | context)


def held_page(request: HttpRequest, at: BattleAccess) -> HttpResponse:
    return battle_page(request, at, "held", {})


def _tabs(at: BattleAccess, path: str) -> list[Link]:
    urls = {"Whole pack": battle_url(at, "briefing")} if at.sees_all and at.side is None else {}
    for side, role in enumerate(ROLES):
        if not at.can_see(side):
            continue
        name = at.battle.sides[side]
        urls[f"{name} briefing" if at.sees_all else "Briefing"] = battle_url(at, "side-briefing", role)
        if at.battle.is_unsettled and (role == own_role(at) or at.is_referee):
            urls[f"{name} tally" if at.sees_all else "At the table"] = battle_url(at, "side-table", role)
    if at.is_referee and at.sees_all and at.battle.is_unsettled:
        urls["Rewrite"] = battle_url(at, "rewrite")
    urls["Result"] = battle_url(at, "result")
    if at.side is not None and at.battle.status == Battle.Status.OPEN:
        urls["Terms"] = reverse("terms:terms", args=[at.campaign.slug, at.battle.id])
    return [Link(label, url, url == path) for label, url in urls.items()]
