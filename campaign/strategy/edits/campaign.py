"""Edits to the campaign as a whole."""

from typing import get_args

from msgspec import Struct, structs
from msgspec.structs import replace

from campaign.strategy.edits.base import BaseEdit, Change, Editor
from campaign.strategy.forces import Fleet, Garrison
from campaign.strategy.orders.draft import Id, Ids, listed
from campaign.strategy.presets.own_maps import check_map
from campaign.strategy.settings import CampaignRules
from campaign.strategy.starmap import StarMap
from campaign.strategy.steps.ground import fall_back
from campaign.strategy.steps.release import unlock
from campaign.strategy.steps.theatre import Theatre
from campaign.strategy.steps.victory import end_campaign
from campaign.strategy.world import Outcome, World
from groundbridge.troops import UnitType
from spacebattle.catalogue import NAVIES, starter_designs
from spacebattle.errors import InputError
from spacebattle.ruleset import Ruleset


class SetRules(BaseEdit, frozen=True, kw_only=True, tag="set-rules"):
    """Change the settings. Open engagements keep theirs, and the edition is fixed once any ship exists."""

    rules: CampaignRules

    def apply(self, editor: Editor) -> Change:
        world = editor.world
        if self.rules.space.edition != world.rules.space.edition and (world.builds or any(world.hulls())):
            raise InputError("the edition cannot change once ships or bases have been built under it")
        changed = _changed_settings(world.rules, self.rules)
        _reissue_starters(world, self.rules.space)
        world.rules = self.rules
        return Change(f"The referee changed the settings: {'; '.join(changed) or 'none differs'}.")


class SetTroopTypes(BaseEdit, frozen=True, kw_only=True, tag="set-troop-types"):
    """Replace the troop catalogue. Units that exist keep their own figures."""

    alters_sight = False
    troop_types: tuple[UnitType, ...]

    def apply(self, editor: Editor) -> Change:
        for kind in self.troop_types:
            if kind.sgp < 1 or kind.full_strength < 1 or kind.spaces <= 0:
                raise InputError(f"{kind.name} needs a price, a strength and a size above 0")
        editor.world.troop_types = self.troop_types
        return Change("The referee changed the troop catalogue.")


class SetMap(BaseEdit, frozen=True, kw_only=True, tag="set-map"):
    """Replace the map. Systems and zones in use must keep their ids, and routes that it breaks are dropped."""

    starmap: StarMap

    def apply(self, editor: Editor) -> Change:
        world, old = editor.world, editor.world.starmap
        check_map(self.starmap)
        if problems := self.starmap.problems():
            raise InputError(problems[0])
        for system in world.engagements:
            if self.starmap.by_id.get(system) != old.system(system):
                editor.need_unlocked(system)
        world.starmap = self.starmap
        for zone, garrison in list(world.garrisons.items()):
            if zone not in self.starmap.zones and not garrison.troops and not garrison.bases:
                del world.garrisons[zone]
        for fleet in world.fleets.values():
            _drop_broken_orders(fleet, self.starmap)
        _forget_missing_places(world)
        return Change("The referee changed the map.")


class CallOffBattle(BaseEdit, frozen=True, kw_only=True, tag="call-off-battle"):
    """End a system's engagement with no more fighting. Attackers on the ground fall back, and fleets stay."""

    system: Id

    def apply(self, editor: Editor) -> Change:
        world, name = editor.world, editor.system_name(self.system)
        if self.system not in world.engagements:
            raise InputError(f"there is no battle at {name}")
        theatre = Theatre(world, world.engagements[self.system], editor.log)
        _stand_down(theatre)
        return Change(f"The referee called off the fighting at {name}.", tuple(theatre.engagement.allies))


class EndCampaign(BaseEdit, frozen=True, kw_only=True, tag="end-campaign"):
    """End the campaign now, calling off any open battles."""

    winners: Ids = ()

    def apply(self, editor: Editor) -> Change:
        world, names = editor.world, [editor.faction(winner).name for winner in self.winners]
        for _, engagement in sorted(world.engagements.items()):
            _stand_down(Theatre(world, engagement, editor.log))
        end_campaign(
            world, Outcome(winners=tuple(sorted({*self.winners})), reason="referee", turn=world.turn), editor.log
        )
        return Change(f"The referee ended the campaign{f' in favour of {listed(names)}' if names else ''}.")


def _stand_down(theatre: Theatre) -> None:
    for garrison in theatre.all_garrisons():
        garrison.marches = ()
    for fleet in filter(theatre.has_arrived, theatre.all_fleets()):
        fleet.drop_ground_orders()
    for assault in theatre.engagement.assaults:
        theatre.world.garrisons.setdefault(assault.zone, Garrison(zone=assault.zone, faction=assault.faction))
    fall_back(theatre)
    unlock(theatre)


def _reissue_starters(world: World, rules: Ruleset) -> None:
    """A starter design that goes with a module comes and goes with it. A faction's own design of that name stays."""
    for navy in NAVIES:
        old, new = (starter_designs(navy, rules.edition, one.modules).ships for one in (world.rules.space, rules))
        for faction in world.factions.values():
            if faction.army.casefold() == navy:
                designs = faction.ship_designs
                for design in set(old) - set(new):
                    if designs.get(design.name) == design:
                        del designs[design.name]
                designs |= {design.name: design for design in new if design not in old and design.name not in designs}


def _changed_settings(old: Struct, new: Struct) -> list[str]:
    changed = []
    for field in structs.fields(new):
        before, after = getattr(old, field.name), getattr(new, field.name)
        if isinstance(after, Struct):
            changed += _changed_settings(before, after)
        elif before != after:
            changed.append(f"{get_args(field.type)[1].title} is now {_setting_text(after)}")
    return changed


def _setting_text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return (listed(value) or "none") if isinstance(value, tuple) else str(value)


def _drop_broken_orders(fleet: Fleet, starmap: StarMap) -> None:
    if not all(map(starmap.has_lane, (fleet.system, *fleet.route), fleet.route)):
        fleet.route = ()
    destination = starmap.by_id.get(fleet.destination)
    zones = {landing.zone for landing in fleet.landings} | {lift.zone for lift in fleet.lifts}
    zones |= set(fleet.bombardment.zones if fleet.bombardment else ())
    if not destination or not zones <= {zone.id for zone in destination.zones}:
        fleet.drop_ground_orders()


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
