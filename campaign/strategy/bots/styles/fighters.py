"""It buys no warships, but bare hangars full of hyperspace fighters, which all strike together (X8)."""

from math import ceil

from campaign.strategy.bots.staff import Staff
from campaign.strategy.bots.styles.deputy import builds_no_warship, delegate, designs_where
from campaign.strategy.bots.styles.style import Design
from campaign.strategy.orders import BuildBase, BuildSquadron, CoverZone, Order, Strike
from campaign.strategy.state import figures
from campaign.strategy.state.forces import Squadron
from campaign.strategy.view import FactionView
from spacebattle.ships.designs import Fitting, ShipDesign, SquadronDesign

_RAIDER = SquadronDesign(name="Raider", options=("hyperspace", "long-range", "attack"))
_MASS_A_BAY = 8
_POINTS_A_FIGHTER_CAN_TAKE_ON = 25


def designs(view: FactionView) -> list[Design]:
    bays = ceil(view.rules.least_base_mass / _MASS_A_BAY)
    systems = (Fitting("fighter-bay", count=bays),)
    return [_RAIDER, ShipDesign(name="Hangar", hull="base", mass=bays * _MASS_A_BAY, systems=systems)]


def orders(view: FactionView) -> list[Order]:
    staff = Staff(view)
    no_warship = builds_no_warship(staff)
    delegate(staff, lambda order: no_warship(order) and not isinstance(order, Strike | CoverZone | BuildSquadron))
    _build_hangars(staff)
    _strike(staff)
    return staff.orders


def _build_hangars(staff: Staff) -> None:
    """On the worlds from which the most that is not its own is in range."""
    wings = [design.name for design in staff.me.squadron_designs.values() if figures.has_hyperdrive(design)]
    hangars = designs_where(staff, lambda hull: hull.design.hull == "base" and figures.bays(hull, staff.rules) > 0)
    if not (wings and hangars):
        return
    wing = _RAIDER.name if _RAIDER.name in wings else wings[0]
    for _, hull in list(staff.view.hulls()):
        while hull.design.hull == "base" and staff.give(BuildSquadron(host=hull.id, design=wing)):
            pass

    def reach(system: str) -> int:
        return sum(bool(staff.wanted_zones(other)) for other in staff.starmap.within(system, staff.me.navigation))

    safe = (system for system in staff.worlds if not staff.threat(system))
    zones = [held.zone for system in sorted(safe, key=reach, reverse=True)[:2] for held in staff.garrisons(system)]
    aboard = (wing,) * sum(one.count for one in hangars[0].systems if one.type == "fighter-bay")
    while zones:
        zones = [one for one in zones if staff.give(BuildBase(zone=one, design=hangars[0].name, squadrons=aboard))]


def _strike(staff: Staff) -> None:
    """At the strongest fleets that those in range can beat, or that its own fleets are flying into."""
    ready: dict[str, list[Squadron]] = {
        system: [
            squadron
            for garrison in staff.garrisons(system)
            for base in garrison.bases
            for squadron in base.squadrons
            if figures.has_hyperdrive(squadron.design)
        ]
        for system in staff.worlds
    }
    attacked = {fleet.destination for fleet in staff.fleets() if len(fleet.route) <= staff.me.navigation}
    for target in sorted({*staff.view.in_sight, *attacked}, key=lambda system: (-staff.threat(system), system)):
        homes = [system for system in staff.starmap.within(target, staff.me.navigation) if system in ready]
        wing = [squadron for home in homes for squadron in ready[home]]
        can_beat = staff.threat(target) <= _POINTS_A_FIGHTER_CAN_TAKE_ON * sum(one.fighters for one in wing)
        if staff.threat(target) and (can_beat or target in attacked):
            for home in homes:
                for squadron in ready.pop(home) if home != target else ():
                    staff.give(Strike(squadron=squadron.id, target=target, attack_bases=False))
