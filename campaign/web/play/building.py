"""Buying ships, bases, squadrons and troops (C12, X1)."""

from dataclasses import dataclass
from typing import get_args

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.strategy import figures
from campaign.strategy.forces import CrewQuality, Ship
from campaign.strategy.orders import troop_cost
from campaign.strategy.starmap import Zone
from campaign.strategy.view import FactionView
from campaign.web.play.planning import Planning
from spacebattle.construction import ShipPrice, price_ship, record_sheet
from spacebattle.designs import ShipDesign
from spacebattle.sheets import RecordSheet


@dataclass(frozen=True)
class HullOffer:
    design: ShipDesign
    price: ShipPrice
    sheet: RecordSheet
    turns: int
    bays: range
    can_be_subship: bool
    crews: dict[int, int]
    """What each quality of crew adds to the price. Empty where there is no choice."""


@login_required
@require_safe
def build(request: HttpRequest, slug: str) -> HttpResponse:
    """What can be bought in one zone, which `?zone=` chooses."""
    planning = Planning.of(request, slug)
    plan = planning.plan
    zones = _open_zones(plan) if plan.viewer else []
    if not zones:
        return planning.render(request, "play/build.html")
    zone = next((one for one in zones if one.id == request.GET.get("zone")), zones[0])
    system = plan.starmap.system_of(zone.id)
    offers = [_offer(plan, design) for design in plan.me.ship_designs.values()]
    offers.sort(key=lambda offer: offer.price.points)
    return planning.render(
        request,
        "play/build.html",
        zones=zones,
        zone=zone,
        system=system,
        room=plan.zone_figures[zone.id],
        ships=[offer for offer in offers if offer.design.hull != "base"],
        bases=[offer for offer in offers if offer.design.hull == "base"],
        wings=[(wing, figures.squadron_price(wing, plan.rules)) for wing in plan.me.squadron_designs.values()],
        hosts=[
            hull
            for place, hull in plan.hulls()
            if plan.ship_figures[hull.id].bays_free and plan.system_of(place) == system.id
        ],
        troops=[(kind, troop_cost(plan, kind.sgp)) for kind in plan.troop_types],
        upkeep=figures.upkeep(plan.fleets.values(), plan.rules),
    )


def _open_zones(plan: FactionView) -> list[Zone]:
    """The zones that no battle locks: the capital's first, then shipyards."""
    held = [key for key, garrison in plan.garrisons.items() if plan.system_of(garrison) not in plan.engagements]

    def precedence(key: str) -> tuple[bool, bool, str]:
        system, has_yard = plan.starmap.system_of(key), plan.zone_figures[key].shipyard
        return system.id != plan.me.capital, not has_yard, system.name

    return [plan.starmap.zones[key] for key in sorted(held, key=precedence)]


def _offer(plan: FactionView, design: ShipDesign) -> HullOffer:
    rules = plan.rules
    qualities = get_args(CrewQuality) if "subships" in rules.space.modules and design.hull != "base" else ()
    return HullOffer(
        design=design,
        price=price_ship(design, rules.space),
        sheet=record_sheet(design, rules.space),
        turns=figures.build_turns(design, rules),
        bays=range(figures.bays(Ship(id="", name="", design=design), rules)),
        can_be_subship=figures.can_be_subship(design, rules),
        crews={quality: figures.crew_price(design, quality, rules) for quality in qualities},
    )
