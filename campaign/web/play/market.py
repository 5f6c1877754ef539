"""What one zone can build and raise, and at what price (C12, X1). The map and the Build page both show it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import get_args

from campaign.strategy.orders.draft import listed
from campaign.strategy.orders.purchases import heroes_to_spare, troop_cost, turns_to_build
from campaign.strategy.research.locks import design_needs, troops_need
from campaign.strategy.state import figures
from campaign.strategy.state.design_limits import why_barred
from campaign.strategy.state.forces import CrewQuality, Ship
from campaign.strategy.state.starmap import System, Zone
from campaign.strategy.view import FactionView, ZoneFigures
from groundbridge.troops.units import UnitType
from spacebattle.construction import ShipPrice, price_ship, record_sheet
from spacebattle.ships.designs import ShipDesign, SquadronDesign
from spacebattle.ships.sheets import RecordSheet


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
    obstacle: str
    """Why it cannot be built here now, whatever the treasury holds (C25, C28)."""

    @property
    def least_price(self) -> int:
        return self.price.points + min(self.crews.values(), default=0)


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
    """Speeders come last."""
    ace_price: int
    hosts: list[Ship]
    """The ships and bases in the system that have a free bay."""
    troops: list[tuple[UnitType, Fraction]]
    """Each type with its exact price, which the order rounds to whole FTP."""
    treasury: int
    too_dear: set[str]
    """The troop types of which not one unit can be paid for."""
    unresearched: dict[str, str]
    """By troop type, the advance that it waits for."""
    has_all_its_heroes: bool
    barred: list[str]
    """Why each design that is not on offer is not (C27)."""
    rally_point: str | None
    rally_choices: list[System]

    @property
    def ship_wings(self) -> list[tuple[SquadronDesign, int]]:
        return [(wing, price) for wing, price in self.wings if not figures.is_speeder(wing)]

    @property
    def wings_to_raise(self) -> list[tuple[SquadronDesign, int]]:
        """Those that can be paid for, and have a bay that suits them."""
        has_base = any(host.design.hull == "base" for host in self.hosts)
        return [
            (wing, price) for wing, price in (self.wings if has_base else self.ship_wings) if price <= self.treasury
        ]

    @property
    def first_host(self) -> Ship | None:
        """One that suits the first of `wings_to_raise`."""
        needs_base = all(figures.is_speeder(wing) for wing, _ in self.wings_to_raise)
        return next((host for host in self.hosts if host.design.hull == "base" or not needs_base), None)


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
    offers = [_offer(plan, design, zone) for design in plan.me.ship_designs.values() if not why_barred(design, rules)]
    offers.sort(key=lambda offer: offer.price.points)
    plain, led = (figures.squadron_price(SquadronDesign(name="Any", ace=ace), rules) for ace in (False, True))
    wings = sorted(plan.me.squadron_designs.values(), key=figures.is_speeder)
    treasury = max(0, plan.me.treasury)
    return Market(
        zone=zone,
        system=system,
        room=plan.zone_figures[zone.id],
        shipyards=[site for site in building_sites(plan) if plan.zone_figures[site.id].shipyard],
        ships=[offer for offer in offers if offer.design.hull != "base"],
        bases=[offer for offer in offers if offer.design.hull == "base"],
        wings=[(wing, figures.squadron_price(wing, rules)) for wing in wings],
        ace_price=led - plain,
        hosts=[
            hull
            for place, hull in plan.hulls()
            if plan.ship_figures[hull.id].bays_free and plan.system_of(place) == system.id
        ],
        troops=[(kind, Fraction(kind.sgp, rules.ground.sgp_per_ftp)) for kind in plan.troop_types],
        treasury=treasury,
        barred=[cause for design in plan.me.ship_designs.values() if (cause := why_barred(design, rules))],
        rally_point=plan.me.rally_points.get(system.id),
        rally_choices=sorted((one for one in plan.starmap.systems if one.id != system.id), key=lambda one: one.name),
        unresearched={
            kind.name: one.name
            for kind in plan.troop_types
            for one in troops_need(kind, plan.research_tree, plan.me.advances)
        },
        too_dear={kind.name for kind in plan.troop_types if troop_cost(plan, kind.sgp) > treasury},
        has_all_its_heroes=heroes_to_spare(plan) < 1,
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
        obstacle=_obstacle(plan, design, zone),
        crews={quality: figures.crew_price(design, quality, rules) for quality in qualities},
    )


def _obstacle(plan: FactionView, design: ShipDesign, zone: Zone) -> str:
    if lacking := design_needs(design, plan.research_tree, plan.me.advances, plan.rules):
        return f"Needs research: {listed(advance.name for advance in lacking)}"
    yard = plan.zone_figures[zone.id]
    if design.hull == "base" or yard.yard_size is None or design.mass <= (yard.yard_free or 0):
        return ""
    return "Too large for this yard" if design.mass > yard.yard_size else "No room in the yard"
