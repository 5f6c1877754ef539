"""Orders that move troops and squadrons within a system, before fleets move (C4, X5, X8)."""

from collections.abc import Hashable, Sequence

from campaign.strategy.events import SquadronMoved, TroopsFerried
from campaign.strategy.orders.draft import BaseOrder, Draft, Id, Ids, Refusal
from campaign.strategy.state import figures
from campaign.strategy.state.forces import Fleet, Garrison, Ship
from campaign.strategy.state.stowage import embark, remove_units, stow
from groundbridge.troops.units import Unit, total_sgp, total_spaces


class Load(BaseOrder, frozen=True, kw_only=True, tag="load"):
    """Put units aboard a fleet from your zones of the world that it orbits, or from your other ships there.

    With no `ship`, each unit goes into the ship with the most room.
    """

    fleet: Id
    units: Ids
    ship: Id | None = None

    def describe(self, draft: Draft) -> str:
        return f"Load {draft.names(self.units, 'units')} aboard {draft.name(self.ship or self.fleet)}."

    def apply(self, draft: Draft) -> None:
        fleet = draft.fleet(self.fleet)
        ships = [ship for ship in fleet.ships if self.ship in (None, ship.id)]
        if not ships:
            raise Refusal(f"that ship is not in {fleet.name}", "C4")
        if not self.units:
            raise Refusal("choose the units to load", "C4")
        sources = _sources(draft, fleet, ships)
        at_hand = (unit for source in sources for unit in source.troops)
        units = draft.units(self.units, at_hand, f"waiting to board at {draft.system_name(fleet.system)}")
        tag_places, left_over = stow(units, ships, draft.rules)
        if left_over:
            free = float(sum(figures.free_spaces(ship, draft.rules) for ship in ships))
            needed, name = float(total_spaces(units)), draft.name(self.ship or self.fleet)
            if needed > free:
                raise Refusal(f"these troops need {needed:g} spaces, and {name} has {free:g} free", "X5")
            raise Refusal(
                f"no one ship of {name} has {float(left_over[0].spaces):g} spaces for {left_over[0].name}", "X5"
            )
        remove_units(sources, units)
        embark(tag_places)
        _report(draft, fleet, units, ships=tuple(ship.name for ship, _ in tag_places))


class Unload(BaseOrder, frozen=True, kw_only=True, tag="unload"):
    """Put units, by default all, down in one of your zones of the world that the fleet orbits."""

    fleet: Id
    zone: Id
    units: Ids = ()

    def describe(self, draft: Draft) -> str:
        troops = draft.names(self.units, "units") if self.units else "all troops"
        return f"Unload {troops} from {draft.name(self.fleet)} at {draft.zone_name(self.zone)}."

    def apply(self, draft: Draft) -> None:
        fleet, garrison = draft.fleet(self.fleet), draft.garrison(self.zone)
        if draft.view.system_of(garrison) != fleet.system:
            raise Refusal(f"{fleet.name} is not at {draft.zone_name(self.zone)}; order a landing there instead", "C4")
        units = draft.units(self.units, fleet.troops, f"aboard {fleet.name}")
        draft.need_garrison_room(garrison, total_sgp(units))
        remove_units(fleet.ships, units)
        garrison.troops += units
        _report(draft, fleet, units, zone=self.zone)


class TransferSquadron(BaseOrder, frozen=True, kw_only=True, tag="transfer-squadron"):
    """Move a squadron to a free bay of another ship or base in its system."""

    squadron: Id
    host: Id

    @property
    def slot(self) -> Hashable:
        return "bay", self.squadron

    def describe(self, draft: Draft) -> str:
        return f"Move {draft.name(self.squadron)} to a bay of {draft.name(self.host)}."

    def apply(self, draft: Draft) -> None:
        origin, old_host, squadron = draft.squadron(self.squadron)
        place, host = draft.hull(self.host)
        if host is old_host:
            raise Refusal(f"{squadron.name} is already aboard {host.name}", "C4")
        if draft.view.system_of(origin) != draft.view.system_of(place):
            raise Refusal(f"{squadron.name} and {host.name} are not in the same system", "C4")
        if figures.is_speeder(squadron.design) and place is not origin:
            raise Refusal("speeders never leave their base's zone", "X10")
        draft.need_bay(host)
        draft.place_squadron(squadron, host)
        system = draft.view.system_of(place)
        draft.log.tell(SquadronMoved(faction=draft.me.id, system=system, squadron=squadron.name, host=host.name))


def _report(
    draft: Draft, fleet: Fleet, units: Sequence[Unit], ships: tuple[str, ...] = (), zone: str | None = None
) -> None:
    ferried = TroopsFerried(
        faction=fleet.faction,
        system=fleet.system,
        fleet=fleet.name,
        units=tuple(unit.name for unit in units),
        sgp=total_sgp(units),
        ships=ships,
        zone=zone,
    )
    draft.log.tell(ferried)


def _sources(draft: Draft, fleet: Fleet, receiving: list[Ship]) -> list[Garrison | Ship]:
    view = draft.view
    sources: list[Garrison | Ship] = []
    if fleet.system not in view.engagements:
        sources += [view.garrisons[zone.id] for zone in draft.system(fleet.system).zones if zone.id in view.garrisons]
    taken = {ship.id for ship in receiving}
    for other in view.fleets.values():
        if other.system == fleet.system and not other.engaged:
            sources += [ship for ship in other.ships if ship.id not in taken]
    return sources
