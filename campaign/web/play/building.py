"""The Build page: one zone's market, the work in hand and the dockyards' standing orders (C12)."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.strategy.state import figures
from campaign.strategy.state.armies import troop_upkeep, troops_in_service
from campaign.web.play.market import building_sites, market_in
from campaign.web.play.planning import Planning
from campaign.web.play.research import projects
from groundbridge.troops.units import total_sgp


@login_required
@require_safe
def build(request: HttpRequest, slug: str) -> HttpResponse:
    """`?zone=` chooses the zone."""
    planning = Planning.of(request, slug)
    plan = planning.plan
    zones = building_sites(plan)
    if not zones:
        return planning.render(request, "play/build.html")
    assaults = [assault for engagement in plan.engagements.values() for assault in engagement.assaults]
    zone = next((one for one in zones if one.id == request.GET.get("zone")), zones[0])
    return planning.render(
        request,
        "play/build.html",
        zones=zones,
        projects=projects(plan),
        market=market_in(plan, zone),
        upkeep=figures.upkeep(plan.fleets.values(), plan.rules),
        troop_upkeep=troop_upkeep(total_sgp(troops_in_service(plan, plan.me.id, assaults)), plan.rules),
    )
