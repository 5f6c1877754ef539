"""What one zone can build and raise, and at what price (C12, X1). The map and the Build page both show it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import get_args

from campaign.strategy import figures
from campaign.strategy.forces import CrewQuality, Ship
from campaign.strategy.orders.purchases import turns_to_build
from campaign.strategy.starmap import System, Zone
from campaign.strategy.view import FactionView, ZoneFigures
from groundbridge.troops import UnitType
from spacebattle.construction import ShipPrice, price_ship, record_sheet
from spacebattle.designs import ShipDesign, SquadronDesign
from spacebattle.sheets import RecordSheet


@dataclass(frozen=True)
class HullOffer:
    design: ShipDesign
    price: ShipPrice
    sheet: RecordSheet
    turns: int
    bays: range
    ortillery: int
    can_be_subship: bool
    crews: dict[int, int]
    """What each quality of crew adds to the price. Empty where there is no choice."""


@dataclass(frozen=True)
class Market:
    zone: Zone
    system: System
    room: ZoneFigures
    shipyards: list[Zone]
    """All of the faction's that are free to build in."""
    ships: list[HullOffer]
    bases: list[HullOffer]
    wings: list[tuple[SquadronDesign, int]]
    ace_price: int
    hosts: list[Ship]
    """The ships and bases in the system that have a free bay."""
    troops: list[tuple[UnitType, Fraction]]
    """Each type with its exact price, which the order rounds to whole FTP."""


def building_sites(plan: FactionView) -> list[Zone]:
    """The viewer's zones that no battle locks: the capital's first, then shipyards."""
    if not plan.viewer:
        return []
    held = [key for key, garrison in plan.garrisons.items() if plan.system_of(garrison) not in plan.engagements]

    def precedence(key: str) -> tuple[bool, bool, str]:
        system, has_yard = plan.starmap.system_of(key), plan.zone_figures[key].shipyard
        return system.id != plan.me.capital, not has_yard, system.name

    return [plan.starmap.zones[key] for key in sorted(held, key=precedence)]


def market_in(plan: FactionView, zone: Zone) -> Market:
    system, rules = plan.starmap.system_of(zone.id), plan.rules
    offers = [_offer(plan, design, zone) for design in plan.me.ship_designs.values()]
    offers.sort(key=lambda offer: offer.price.points)
    plain, led = (figures.squadron_price(SquadronDesign(name="Any", ace=ace), rules) for ace in (False, True))
    return Market(
        zone=zone,
        system=system,
        room=plan.zone_figures[zone.id],
        shipyards=[site for site in building_sites(plan) if plan.zone_figures[site.id].shipyard],
        ships=[offer for offer in offers if offer.design.hull != "base"],
        bases=[offer for offer in offers if offer.design.hull == "base"],
        wings=[(wing, figures.squadron_price(wing, rules)) for wing in plan.me.squadron_designs.values()],
        ace_price=led - plain,
        hosts=[
            hull
            for place, hull in plan.hulls()
            if plan.ship_figures[hull.id].bays_free and plan.system_of(place) == system.id
        ],
        troops=[(kind, Fraction(kind.sgp, rules.ground.sgp_per_ftp)) for kind in plan.troop_types],
    )


def _offer(plan: FactionView, design: ShipDesign, zone: Zone) -> HullOffer:
    rules, hull = plan.rules, Ship(id="", name="", design=design)
    qualities = get_args(CrewQuality) if "subships" in rules.space.modules and design.hull != "base" else ()
    return HullOffer(
        design=design,
        price=price_ship(design, rules.space),
        sheet=record_sheet(design, rules.space),
        turns=turns_to_build(plan, design, zone.id),
        bays=range(figures.bays(hull, rules)),
        ortillery=len(figures.ortillery(hull, rules)),
        can_be_subship=figures.can_be_subship(design, rules),
        crews={quality: figures.crew_price(design, quality, rules) for quality in qualities},
    )
