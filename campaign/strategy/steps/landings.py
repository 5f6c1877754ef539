"""With the orbit settled: bombardment, raids on bases, lift-offs, landings and marches (C10)."""

from collections.abc import Sequence
from itertools import groupby

from campaign.strategy.events import ShuttlesFiredOn, TroopsMoved
from campaign.strategy.state import figures
from campaign.strategy.state.forces import Fleet, Garrison, Lift, Ship
from campaign.strategy.state.stowage import embark, remove_units, stow
from campaign.strategy.steps.bombardment import bombard
from campaign.strategy.steps.deployment import bombarded_zones, open_space_battle
from campaign.strategy.steps.drops import covering_squadrons, hold_up, ordered_down, plan_drops, put_down
from campaign.strategy.steps.theatre import Theatre
from campaign.strategy.steps.troop_losses import fly_down
from groundbridge.battle import Arrival
from groundbridge.landing import Wave
from groundbridge.troops.units import Unit, total_sgp
from spacebattle.results.result import LandingOutcome

_HITS_ON_A_SHUTTLE = {5: 1, 6: 2}
"""What one die of fire does to a shuttle, which counts as a heavy fighter (X15)."""


def attack_bases(theatre: Theatre) -> None:
    """Each faction in turn fires its ortillery and sends in its fighters. This stops at the first raid to be fought."""
    engagement = theatre.engagement
    if _open_next_raid(theatre):
        return
    for faction in sorted(engagement.allies.keys() - set(engagement.raided), key=theatre.lot):
        engagement.raided.append(faction)
        if theatre.is_opposed(faction):
            continue
        for fleet in filter(theatre.has_arrived, theatre.fleets([faction])):
            bombard(theatre, fleet)
        targets = bombarded_zones(theatre, [faction], by_fighters=True)
        defenders = dict.fromkeys(theatre.world.garrisons[zone].faction for zone in targets)
        engagement.raids_due = [(faction, defender) for defender in defenders]
        if _open_next_raid(theatre):
            return


def _open_next_raid(theatre: Theatre) -> bool:
    """Fighters raid each enemy's bases in turn, and their owner is told of a raid that they cannot fly."""
    while theatre.engagement.raids_due:
        faction, defender = theatre.engagement.raids_due.pop(0)
        grounded = {squadron.id for base in theatre.bases([faction]) for squadron in base.squadrons}
        can_fly = any(squadron.id not in grounded for squadron in theatre.able_squadrons([faction]))
        if can_fly and not theatre.strikes([defender]):
            open_space_battle(theatre, ((faction,), (defender,)), "raid")
            return True
        for zone in bombarded_zones(theatre, [faction], by_fighters=True):
            if theatre.world.holder(zone) == defender:
                hold_up(theatre, faction, zone, "strike-on-guard" if can_fly else "no-fighters")
    return False


def move_troops(theatre: Theatre) -> None:
    for garrison in theatre.all_garrisons():
        _march(theatre, garrison)
    for fleet in filter(theatre.has_arrived, theatre.all_fleets()):
        in_orbit = fleet.id not in theatre.engagement.retreating
        if in_orbit:
            _send_rescuers(theatre, fleet)
        if in_orbit and not theatre.is_opposed(fleet.faction):
            _land(theatre, fleet)
            for lift in fleet.lifts:
                _lift_off(theatre, fleet, lift)
        else:
            _call_off(theatre, fleet, in_orbit=in_orbit)
        fleet.drop_ground_orders()


def _march(theatre: Theatre, garrison: Garrison) -> None:
    arrival = Arrival(unit="", turn=0, by="march", origin=theatre.zone_name(garrison.zone))
    for march in garrison.marches:
        units = [unit for unit in garrison.troops if unit.id in march.units]
        remove_units([garrison], units)
        put_down(theatre, garrison.faction, march.zone, units, arrival, march.priority, march.rescue)
    garrison.marches = ()


def _send_rescuers(theatre: Theatre, fleet: Fleet) -> None:
    """A rescue party slips down past any fleet, base or fighters."""
    for landing in (landing for landing in fleet.landings if landing.rescue):
        if not ordered_down(fleet, landing, fleet.troops):
            hold_up(theatre, fleet.faction, landing.zone, "no-troops")
        for ship in fleet.ships:
            party = ordered_down(fleet, landing, ship.troops)
            remove_units([ship], party)
            arrival = Arrival(unit="", turn=0, origin=ship.name)
            put_down(theatre, fleet.faction, landing.zone, party, arrival, rescue=landing.rescue)


def _call_off(theatre: Theatre, fleet: Fleet, *, in_orbit: bool) -> None:
    for landing in fleet.landings:
        units = ordered_down(fleet, landing, fleet.troops)
        if units and not (landing.rescue and in_orbit):
            hold_up(theatre, fleet.faction, landing.zone, "orbit-not-won", units)
    for zone in (*(lift.zone for lift in fleet.lifts), *(fleet.bombardment.zones if fleet.bombardment else ())):
        hold_up(theatre, fleet.faction, zone, "orbit-not-won")


def _land(theatre: Theatre, fleet: Fleet) -> None:
    landings = [landing for landing in fleet.landings if not landing.rescue]
    if not theatre.holds_orbit(fleet.faction):
        for landing in [landing for landing in landings if theatre.world.holder(landing.zone) != fleet.faction]:
            landings.remove(landing)
            hold_up(theatre, fleet.faction, landing.zone, "unarmed", ordered_down(fleet, landing, fleet.troops))
    already_down = {assault.zone for assault in theatre.engagement.assaults if assault.faction == fleet.faction}
    for landing in landings:
        if landing.zone not in already_down and not ordered_down(fleet, landing, fleet.troops):
            hold_up(theatre, fleet.faction, landing.zone, "no-troops")
    plan = plan_drops(theatre, fleet, landings)
    aboard, ships = {unit.id: unit for unit in fleet.troops}, {ship.id: ship for ship in fleet.ships}
    for zone, grouped in groupby(plan.waves, key=lambda wave: wave.zone):
        waves = list(grouped)
        hits = _fire_on_shuttles(theatre, fleet, zone, [aboard[wave.shuttle] for wave in waves if wave.shuttle])
        for wave in waves:
            _make_trip(theatre, fleet, ships[wave.ship], wave, hits.get(wave.shuttle or "", 0))
    for (zone, reason), left in groupby(plan.left_aboard, key=lambda left: (left.zone, left.reason)):
        hold_up(theatre, fleet.faction, zone, reason, [aboard[one.unit] for one in left])


def _make_trip(theatre: Theatre, fleet: Fleet, ship: Ship, wave: Wave, hits: int) -> None:
    returning = fly_down(theatre, fleet, ship, wave, LandingOutcome(id="", left_turn=0, shuttle_hits_lost=hits))
    ship.troops += returning


def _fire_on_shuttles(theatre: Theatre, fleet: Fleet, zone: str, shuttles: Sequence[Unit]) -> dict[str, int]:
    """The hits on each shuttle. Every gun of a base and every covering fighter rolls once, at each shuttle in turn."""
    if not shuttles:
        return {}
    garrison = theatre.hostile_garrison(fleet.faction, zone)
    guns = sum(figures.flak_guns(base, theatre.rules) for base in garrison.bases) if garrison else 0
    fighters = sum(squadron.fighters for squadron in covering_squadrons(theatre, fleet.faction, zone))
    faces = theatre.dice(f"shuttles {fleet.id} {zone}").rolls(guns + fighters)
    hits = {
        shuttle.id: sum(_HITS_ON_A_SHUTTLE.get(face, 0) for face in faces[place :: len(shuttles)])
        for place, shuttle in enumerate(shuttles)
    }
    if faces:
        fired = ShuttlesFiredOn(
            system=theatre.system.id,
            attacker=fleet.faction,
            zone=zone,
            dice=tuple(faces),
            shuttles=len(shuttles),
            shot_down=sum(hits[shuttle.id] >= shuttle.shuttle_hits for shuttle in shuttles),
        )
        theatre.log.tell(fired, (fleet.faction, garrison.faction) if garrison else (fleet.faction,))
    return hits


def _lift_off(theatre: Theatre, fleet: Fleet, lift: Lift) -> None:
    garrison = theatre.world.garrisons.get(lift.zone)
    if not garrison or garrison.faction != fleet.faction:
        hold_up(theatre, fleet.faction, lift.zone, "zone-lost")
        return
    wanted = [unit for unit in garrison.troops if unit.id in lift.units or not lift.units]
    if not wanted:
        hold_up(theatre, fleet.faction, lift.zone, "no-troops")
    tag_places, left_over = stow(wanted, fleet.ships, theatre.rules)
    lifted = [unit for _, unit in tag_places]
    remove_units([garrison], lifted)
    embark(tag_places)
    if lifted:
        moved = TroopsMoved(
            faction=fleet.faction,
            system=theatre.system.id,
            how="lifted",
            zone=lift.zone,
            units=tuple(unit.name for unit in lifted),
            sgp=total_sgp(lifted),
            ships=tuple(ship.name for ship, _ in tag_places),
        )
        theatre.log.tell(moved)
    if left_over:
        hold_up(theatre, fleet.faction, lift.zone, "ships-full", left_over)
