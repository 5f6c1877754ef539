"""What every kind of referee's edit has in common."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from campaign.strategy.orders.draft import BaseOrder
from campaign.strategy.setup.building import look_up
from campaign.strategy.state.factions import Faction
from campaign.strategy.state.forces import Fleet, Garrison, Ship, Squadron
from campaign.strategy.steps.log import Log
from campaign.strategy.world import World
from groundbridge.troops.units import Unit
from tabletop.errors import InputError

Amount = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Count = Annotated[int, Meta(ge=0, le=10_000)]


class Change(Struct, frozen=True):
    """What an edit did, in words, and the factions that are told of it; with None, everyone is."""

    words: str
    factions: tuple[str, ...] | None = None


class BaseEdit(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind"):
    alters_sight: ClassVar[bool] = True
    takes_away: ClassVar[bool] = False
    """The saved orders that it breaks have lost their object, and are cancelled."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def apply(self, editor: "Editor") -> Change:
        """Change the editor's world, or raise `InputError`."""
        raise NotImplementedError

    def cancels(self, order: BaseOrder) -> bool:
        """Whether this saved order goes, even if it could still be carried out."""
        return False


class Editor:
    """Finds things by id. What an engagement holds is refused, since its battle was set up with it (C15)."""

    def __init__(self, world: World, log: Log) -> None:
        self.world = world
        self.log = log

    def faction(self, faction_id: str) -> Faction:
        return look_up(self.world.factions, faction_id, "faction")

    def system_name(self, system_id: str) -> str:
        return look_up(self.world.starmap.by_id, system_id, "system").name

    def zone_name(self, zone_id: str) -> str:
        zone = look_up(self.world.starmap.zones, zone_id, "zone")
        return f"{zone.name} on {self.world.starmap.system_of(zone_id).name}"

    def need_unlocked(self, system_id: str) -> None:
        if system_id in self.world.engagements:
            raise InputError(f"{self.system_name(system_id)} is locked by a battle; settle it or call it off first")

    def fleet(self, fleet_id: str) -> Fleet:
        if fleet_id not in self.world.fleets:
            raise InputError(f'there is no fleet with the id "{fleet_id}"')
        self._need_free(self.world.fleets[fleet_id])
        return self.world.fleets[fleet_id]

    def garrison(self, zone_id: str) -> Garrison:
        name = self.zone_name(zone_id)
        if zone_id not in self.world.garrisons:
            raise InputError(f"nobody holds {name}")
        self._need_free(self.world.garrisons[zone_id])
        return self.world.garrisons[zone_id]

    def find_hull(self, hull_id: str) -> tuple[Fleet | Garrison, Ship] | None:
        for place, hull in self.world.hulls():
            if hull.id == hull_id:
                self._need_free(place)
                return place, hull
        return None

    def hull(self, hull_id: str) -> tuple[Fleet | Garrison, Ship]:
        if found := self.find_hull(hull_id):
            return found
        raise InputError(f'there is no ship or base with the id "{hull_id}"')

    def find_squadron(self, squadron_id: str) -> tuple[str, list[Squadron], Squadron] | None:
        """Its faction, the list that holds it, and itself. One away on a strike is in a list of its own."""
        if strike := self.world.strikes.get(squadron_id):
            if strike.flying:
                self.need_unlocked(strike.target)
            return strike.faction, [strike.squadron], strike.squadron
        for place, hull in self.world.hulls():
            for squadron in hull.squadrons:
                if squadron.id == squadron_id:
                    self._need_free(place)
                    return place.faction, hull.squadrons, squadron
        return None

    def unit(self, unit_id: str) -> tuple[str, list[Unit], int]:
        """Its faction, the list that holds it, and its place in that list."""
        holders = [(place, hull.troops) for place, hull in self.world.hulls()]
        holders += [(garrison, garrison.troops) for garrison in self.world.garrisons.values()]
        for place, troops in holders:
            for index, unit in enumerate(troops):
                if unit.id == unit_id:
                    self._need_free(place)
                    return place.faction, troops, index
        raise InputError(f'nothing outside a battle has the id "{unit_id}"')

    def _need_free(self, place: Fleet | Garrison) -> None:
        if self.world.is_locked(place):
            self.need_unlocked(self.world.system_of(place))
