"""A faction's forces as lists, and the screen for loading one fleet."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.web.play.planning import Planning
from campaign.web.play.selection import fleet_card, system_card


@login_required
@require_safe
def forces(request: HttpRequest, slug: str) -> HttpResponse:
    planning = Planning.of(request, slug)
    plan = planning.plan
    worlds = {plan.system_of(garrison) for garrison in plan.garrisons.values()}
    return planning.render(
        request,
        "play/forces.html",
        fleets=sorted(plan.fleets.values(), key=lambda fleet: (fleet.faction, fleet.name)),
        worlds=sorted((system_card(plan, system) for system in worlds), key=lambda card: card.system.name),
    )


@login_required
@require_safe
def fleet(request: HttpRequest, slug: str, fleet_id: str) -> HttpResponse:
    planning = Planning.of(request, slug)
    found = planning.plan.fleets.get(fleet_id)
    if found is not None:
        return planning.render(request, "play/fleet.html", card=fleet_card(planning.plan, found))
    if fleet_id in planning.view.fleets:  # this turn's orders merge it away
        return redirect(reverse("play:forces", args=[slug]) + planning.query())
    raise Http404
