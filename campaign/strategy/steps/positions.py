"""Where the fleets are, kept up to date as they move, part and retreat (C5, C8)."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from campaign.strategy.events import NeutralsScattered, Retreated, StayedBehind
from campaign.strategy.state import figures
from campaign.strategy.state.arms import in_command, in_strength
from campaign.strategy.state.factions import NEUTRAL
from campaign.strategy.state.forces import Fleet, Ship, by_id
from campaign.strategy.state.manifests import ship_items
from campaign.strategy.state.streams import opaque_id
from campaign.strategy.steps.log import Log
from campaign.strategy.world import World

_STRAGGLERS = " stragglers"


class Positions:
    def __init__(self, world: World) -> None:
        self.world = world
        self._fleets = world.fleets_by_system()
        self._distances: dict[str, dict[str, int]] = {}

    def at(self, system: str) -> list[Fleet]:
        return sorted((fleet for fleet in self._fleets.get(system, ()) if fleet.ships), key=by_id)

    def enemies(self, faction: str, system: str) -> list[Fleet]:
        return [fleet for fleet in self.at(system) if self.world.are_hostile(faction, fleet.faction)]

    def opposes(self, faction: str, system: str) -> bool:
        """Whether its enemies there are armed enough to deny it the orbit, and to stop its fleets (C19)."""
        return in_strength(self.enemies(faction, system), self.world.rules)

    def is_blockaded(self, faction: str, system: str) -> bool:
        return in_command(self.enemies(faction, system), self.world.rules)

    def commands(self, faction: str, system: str) -> bool:
        return in_command((fleet for fleet in self.at(system) if fleet.faction == faction), self.world.rules)

    def add(self, fleet: Fleet) -> None:
        self._fleets.setdefault(fleet.system, []).append(fleet)

    def move(self, fleet: Fleet, system: str) -> None:
        self._fleets[fleet.system] = [other for other in self._fleets[fleet.system] if other is not fleet]
        fleet.came_from, fleet.system, fleet.arrived_turn = fleet.system, system, self.world.turn
        self.add(fleet)

    def retreat(self, fleet: Fleet, log: Log, avoiding: Collection[str] = ()) -> None:
        """Go back the way it came if that is open, or else to the nearest open system: its own, or toward home."""
        if fleet.faction == NEUTRAL:
            self._scatter(fleet, log)
            return
        origin = fleet.system
        refuge = self._refuge(fleet, avoiding) or self._refuge(fleet, ())
        fleet.route, fleet.pursuing = (), None
        log.drop_ground_orders(fleet, "off-course")
        if refuge:
            self.move(fleet, refuge)
            fleet.came_from = None
        log.tell(Retreated(faction=fleet.faction, system=origin, fleet=fleet.name, to=refuge))

    def _scatter(self, fleet: Fleet, log: Log) -> None:
        """Neutral ships have nowhere to retreat to (C24)."""
        log.lose(NEUTRAL, "scattered", (item for ship in fleet.ships for item in ship_items(ship)), fleet.system)
        fleet.ships = []
        del self.world.fleets[fleet.id]
        log.tell(NeutralsScattered(system=fleet.system), (other.faction for other in self.at(fleet.system)))

    def _refuge(self, fleet: Fleet, avoiding: Collection[str]) -> str | None:
        starmap = self.world.starmap

        def is_open(system: str) -> bool:
            return not (system in avoiding or system in self.world.engagements or self.opposes(fleet.faction, system))

        def is_own(system: str) -> bool:
            return any(self.world.holder(zone.id) == fleet.faction for zone in starmap.system(system).zones)

        def preference(system: str) -> tuple[bool, bool, int]:
            return system != fleet.came_from, not is_own(system), self._jumps_home(fleet.faction).get(system, 0)

        next_door = min(filter(is_open, starmap.neighbours(fleet.system)), key=preference, default=None)
        return next_door or starmap.nearest(fleet.system, is_open)

    def _jumps_home(self, faction: str) -> dict[str, int]:
        if faction not in self._distances:
            capital = self.world.factions[faction].capital
            self._distances[faction] = self.world.starmap.within(capital) if capital else {}
        return self._distances[faction]


def detach(world: World, fleet: Fleet, ships: Sequence[Ship], name: str) -> Fleet:
    """Make a new fleet, with no orders, of some ships of another."""
    key = world.factions[fleet.faction].key
    fleet_id = opaque_id("fleet", key, fleet.id, fleet.arrived_turn, len(fleet.ships), *map(by_id, ships))
    while fleet_id in world.fleets:
        fleet_id = opaque_id("fleet", key, fleet_id)
    leaving = set(map(by_id, ships))
    fleet.ships = [ship for ship in fleet.ships if ship.id not in leaving]
    part = world.fleets[fleet_id] = replace(fleet, id=fleet_id, name=name, ships=list(ships), route=(), pursuing=None)
    part.drop_ground_orders()
    return part


def stranded_ships(world: World, fleet: Fleet) -> list[Ship]:
    return [ship for ship in fleet.ships if not figures.can_jump(ship, world.rules)]


def can_leave(world: World, fleet: Fleet) -> bool:
    return any(figures.can_jump(ship, world.rules) for ship in fleet.ships)


def leave_stragglers(world: World, fleet: Fleet, log: Log) -> Fleet | None:
    """Part a fleet that `can_leave` from its ships with no working hyperdrive, and return their new fleet."""
    stranded = stranded_ships(world, fleet)
    if not stranded:
        return None
    names, name = tuple(ship.name for ship in stranded), fleet.name.removesuffix(_STRAGGLERS) + _STRAGGLERS
    log.tell(StayedBehind(faction=fleet.faction, system=fleet.system, fleet=fleet.name, ships=names, new_fleet=name))
    return detach(world, fleet, stranded, name)
