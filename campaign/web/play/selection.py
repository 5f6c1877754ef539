"""What the side of the map shows for the fleet or system that is selected."""

from dataclasses import dataclass

from campaign.strategy import figures
from campaign.strategy.forces import Build, Fleet, Garrison, Prisoner, Ship, Squadron
from campaign.strategy.knowledge import FleetSighting, Sighting, ZoneSighting
from campaign.strategy.starmap import System, Zone
from campaign.strategy.view import FactionView, FleetFigures, PublicFaction, ZoneFigures
from groundbridge.wording import counted


@dataclass(frozen=True)
class ZoneCard:
    zone: Zone
    holder: PublicFaction | None
    garrison: Garrison | None
    """Set for the viewer's own zones, as `figures` is."""
    figures: ZoneFigures | None
    seen: ZoneSighting | None
    builds: list[Build]
    prisoners: list[Prisoner]
    """The viewer's people held here."""
    allied: bool


@dataclass(frozen=True)
class Wing:
    """A squadron in its bay."""

    squadron: Squadron
    host: Ship
    strike_targets: list[System]


@dataclass(frozen=True)
class Contact:
    fleet: FleetSighting
    faction: PublicFaction
    system: System

    @property
    def classes(self) -> str:
        counts = {"capital ship": self.fleet.capitals, "cruiser": self.fleet.cruisers, "escort": self.fleet.escorts}
        return ", ".join(counted(count, word) for word, count in counts.items() if count)


@dataclass(frozen=True)
class SystemCard:
    system: System
    in_sight: bool
    sighting: Sighting | None
    zones: list[ZoneCard]
    fleets: list[Fleet]
    contacts: list[Contact]
    wings: list[Wing]
    """Those of its bases."""
    free_bays: list[Ship]
    locked: bool

    @property
    def own_zones(self) -> list[ZoneCard]:
        return [card for card in self.zones if card.garrison]

    @property
    def open_zones(self) -> list[Zone]:
        """Those that troops may enter, which is all but an ally's."""
        return [card.zone for card in self.zones if not card.allied]

    @property
    def zones_with_bases(self) -> list[ZoneCard]:
        """Those that may hold a hostile base. Under the fog, that is any zone not known to be friendly."""
        hostile = [card for card in self.zones if not card.garrison and not card.allied]
        return [card for card in hostile if not self.in_sight or (card.seen and card.seen.bases)]


@dataclass(frozen=True)
class FleetCard:
    fleet: Fleet
    figures: FleetFigures
    here: SystemCard
    destination: SystemCard
    wings: list[Wing]
    in_range: list[System]
    """Within its faction's navigation range, this system included."""
    beyond: list[System]
    quarry: list[Contact]
    neighbours: list[Fleet]
    probe_ships: list[Ship]
    ortillery: int

    @property
    def can_bombard(self) -> bool:
        return bool((self.ortillery or self.wings) and self.destination.zones_with_bases)


def system_card(plan: FactionView, system_id: str) -> SystemCard:
    system, sighting = plan.starmap.system(system_id), plan.sightings.get(system_id)
    zones = [_zone_card(plan, zone, sighting) for zone in system.zones]
    fleets = sorted((fleet for fleet in plan.fleets.values() if fleet.system == system_id), key=lambda one: one.name)
    bases = [(card.garrison.faction, base) for card in zones if card.garrison for base in card.garrison.bases]
    hulls = [base for _, base in bases] + [ship for fleet in fleets for ship in fleet.ships]
    return SystemCard(
        system=system,
        in_sight=system_id in plan.in_sight,
        sighting=sighting,
        zones=zones,
        fleets=fleets,
        contacts=[Contact(seen, plan.factions[seen.faction], system) for seen in (sighting.fleets if sighting else ())],
        wings=[wing for faction, base in bases for wing in _wings(base, in_range(plan, faction, system_id))],
        free_bays=[hull for hull in hulls if plan.ship_figures[hull.id].bays_free],
        locked=system_id in plan.engagements,
    )


def fleet_card(plan: FactionView, fleet: Fleet) -> FleetCard:
    here, near = system_card(plan, fleet.system), in_range(plan, fleet.faction, fleet.system)
    strike_targets = near if plan.rules.carriers_launch_strikes else []
    near_ids = {system.id for system in near}
    return FleetCard(
        fleet=fleet,
        figures=plan.fleet_figures[fleet.id],
        here=here,
        destination=system_card(plan, fleet.destination) if fleet.route else here,
        wings=[wing for ship in fleet.ships for wing in _wings(ship, strike_targets)],
        in_range=near,
        beyond=sorted((one for one in plan.starmap.systems if one.id not in near_ids), key=lambda one: one.name),
        quarry=[
            Contact(seen, plan.factions[seen.faction], plan.starmap.system(system))
            for system in (plan.in_sight if plan.viewer else ())
            for seen in plan.enemies_at(system)
        ],
        neighbours=[other for other in here.fleets if other is not fleet and not other.engaged],
        probe_ships=[ship for ship in fleet.ships if plan.ship_figures[ship.id].probes],
        ortillery=sum(plan.ship_figures[ship.id].ortillery_loaded for ship in fleet.ships),
    )


def in_range(plan: FactionView, faction: str, origin: str) -> list[System]:
    reached = plan.starmap.within(origin, plan.factions[faction].navigation)
    return sorted(map(plan.starmap.system, reached), key=lambda system: system.name)


def _wings(host: Ship, targets: list[System]) -> list[Wing]:
    return [Wing(one, host, targets if figures.has_hyperdrive(one.design) else []) for one in host.squadrons]


def _zone_card(plan: FactionView, zone: Zone, sighting: Sighting | None) -> ZoneCard:
    holder = plan.known_holder(zone.id)
    return ZoneCard(
        zone=zone,
        holder=plan.factions[holder] if holder else None,
        garrison=plan.garrisons.get(zone.id),
        figures=plan.zone_figures.get(zone.id),
        seen=next((seen for seen in sighting.zones if seen.zone == zone.id), None) if sighting else None,
        builds=[build for build in plan.builds.values() if build.zone == zone.id],
        prisoners=[
            prisoner
            for prisoner in plan.prisoners.values()
            if prisoner.zone == zone.id and prisoner.faction == plan.viewer and not prisoner.freed
        ],
        allied=plan.viewer is not None and holder in plan.me.allies,
    )
