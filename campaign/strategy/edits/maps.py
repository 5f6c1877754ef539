"""Redrawing the map under a campaign's forces."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from campaign.strategy.edits.base import BaseEdit, Change, Editor
from campaign.strategy.events import Edited
from campaign.strategy.orders.draft import listed
from campaign.strategy.presets.own_maps import check_map
from campaign.strategy.state.forces import Fleet
from campaign.strategy.state.starmap import StarMap
from campaign.strategy.world import World
from tabletop.errors import InputError

_USES_NAMED = 4


class SetMap(BaseEdit, frozen=True, kw_only=True, tag="set-map"):
    """Replace the map. Systems and zones in use must keep their ids, and routes that it breaks are dropped."""

    takes_away = True
    starmap: StarMap

    def apply(self, editor: Editor) -> Change:
        world, old = editor.world, editor.world.starmap
        check_map(self.starmap)
        if problems := self.starmap.problems():
            raise InputError(problems[0])
        for system in world.engagements:
            if self.starmap.by_id.get(system) != old.system(system):
                editor.need_unlocked(system)
        _need_places_in_use(editor, self.starmap)
        world.starmap = self.starmap
        for zone in world.garrisons.keys() - self.starmap.zones.keys():
            del world.garrisons[zone]
        for _, fleet in sorted(world.fleets.items()):
            if loss := _drop_broken_orders(fleet, old, self.starmap):
                editor.log.tell(Edited(change=f"The new map ends {loss}."), (fleet.faction,))
        _forget_missing_places(world)
        return Change("The referee changed the map.")


def _need_places_in_use(editor: Editor, starmap: StarMap) -> None:
    needs: dict[str, list[str]] = defaultdict(list)
    for system, use in _systems_in_use(editor.world):
        if system not in starmap.by_id:
            needs[editor.system_name(system)].append(use)
    for zone, use in _zones_in_use(editor.world):
        if zone not in starmap.zones:
            home = editor.world.starmap.system_of(zone)
            needs[editor.zone_name(zone) if home.id in starmap.by_id else home.name].append(use)
    if needs:
        place = min(needs)
        uses = list(dict.fromkeys(needs[place]))
        named = [*uses[:_USES_NAMED], "more"] if len(uses) > _USES_NAMED else uses
        others = f" The same goes for {listed(sorted(needs.keys() - {place}))}." if len(needs) > 1 else ""
        raise InputError(f"{place} cannot be erased while it has {listed(named)}. Move or remove those first.{others}")


def _systems_in_use(world: World) -> Iterator[tuple[str, str]]:
    for faction in world.factions.values():
        if faction.capital:
            yield faction.capital, f"the capital of {faction.name}"
        yield from ((goal.system, f"a secret objective of {faction.name}") for goal in faction.secret_objectives)
    yield from ((fleet.system, f"the fleet {fleet.name}") for fleet in world.fleets.values())
    yield from ((strike.target, f"a strike by {strike.squadron.name}") for strike in world.strikes.values())
    yield from ((prisoner.system, f"the prisoner {prisoner.name}") for prisoner in world.prisoners.values())


def _zones_in_use(world: World) -> Iterator[tuple[str, str]]:
    for zone, garrison in world.garrisons.items():
        if garrison.troops:
            yield zone, f"troops of {world.factions[garrison.faction].name}"
        yield from ((zone, f"the base {base.name}") for base in garrison.bases)
    yield from ((build.zone, f"the unfinished {build.name}") for build in world.builds.values())


def _drop_broken_orders(fleet: Fleet, old: StarMap, new: StarMap) -> str:
    """Returns what the fleet has lost, in words, if anything."""
    lost, bound_for = [], fleet.destination
    if not all(map(new.has_lane, (fleet.system, *fleet.route), fleet.route)):
        fleet.route = ()
        lost.append(f"the voyage of {fleet.name} to {old.system(bound_for).name}")
    zones = {landing.zone for landing in fleet.landings} | {lift.zone for lift in fleet.lifts}
    zones |= set(fleet.bombardment.zones if fleet.bombardment else ())
    if not zones <= {zone.id for zone in new.system(fleet.destination).zones}:
        fleet.drop_ground_orders()
        lost.append(f"the ground orders of {fleet.name} at {old.system(bound_for).name}")
    return listed(lost)


def _forget_missing_places(world: World) -> None:
    systems, zones = world.starmap.by_id, world.starmap.zones
    world.probes = [probe for probe in world.probes if probe.system in systems]
    for knowledge in world.knowledge.values():
        knowledge.sightings = {
            system: replace(sighting, zones=tuple(seen for seen in sighting.zones if seen.zone in zones))
            for system, sighting in knowledge.sightings.items()
            if system in systems
        }
    for prisoner in world.prisoners.values():
        if prisoner.zone not in zones:
            prisoner.zone = None
