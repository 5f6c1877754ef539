"""What the side that asks for a forecast does to the planet during the battle: bombardment and forced landings."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaign.strategy.state import figures
from campaign.strategy.state.entries import landing_entry
from campaign.strategy.state.forces import Fleet, Landing
from campaign.strategy.state.starmap import System
from campaign.strategy.steps.drops import plan_trips
from groundbridge.landing import Defences
from spacebattle.setup import LandingEntry, Side
from tabletop.errors import InputError, unknown_name


def bombarded(fleets: Sequence[Fleet], system: System, enemy: Side, *, every_base: bool) -> tuple[str, ...]:
    """The names of the zones whose bases are attacked, those that the fleets have orders for first."""
    names = {zone.id: zone.name for zone in system.zones}
    ordered = [zone for fleet in fleets if fleet.bombardment for zone in fleet.bombardment.zones if zone in names]
    with_bases = {ship.zone for ship in enemy.ships}
    targets = dict.fromkeys([*ordered, *names] if every_base else ordered)
    return tuple(names[zone] for zone in targets if names[zone] in with_bases)


def forced_landings(
    fleets: Sequence[Fleet], system: System, enemy: Side, rest_at: str | None
) -> tuple[LandingEntry, ...]:
    """Those that are ordered here (X20). With `rest_at`, all the other troops force one in that zone."""
    names = {zone.id: zone.name for zone in system.zones}
    if rest_at is not None and rest_at not in names:
        raise InputError(unknown_name("zone", rest_at, names), place="land_at")
    guarded = {zone: _defences(enemy, name) for zone, name in names.items()}
    entries: list[LandingEntry] = []
    for fleet in fleets:
        forced = [landing for landing in fleet.landings if landing.forced and landing.zone in names]
        if rest_at is not None:
            last = max((landing.priority for landing in forced), default=1)
            forced.append(Landing(zone=rest_at, forced=True, priority=last))
        ships = {ship.id: ship for ship in fleet.ships}
        ordered = fleet if rest_at is None else replace(fleet, landings=tuple(forced))
        waves = plan_trips(ordered, forced, guarded, under_fire=True).waves
        entries += [landing_entry(wave, ships[wave.ship], names[wave.zone]) for wave in waves]
    return tuple(entries)


def _defences(enemy: Side, zone_name: str) -> Defences:
    bases = {ship.id for ship in enemy.ships if ship.zone == zone_name}
    covering = [one for one in enemy.squadrons if one.endurance != 0 and (one.home in bases or one.covers == zone_name)]
    speeders = sum(figures.is_speeder(one.design) for one in covering)
    return Defences(bases=len(bases), covering_squadrons=len(covering) - speeders, speeder_squadrons=speeders)
