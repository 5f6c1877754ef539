"""Turn a fleet's landing orders into trips down, and put troops on the ground (X15, X20)."""

from collections.abc import Collection, Mapping, Sequence

from campaign.strategy.events import Hindrance, TroopsHeldUp, TroopsMoved
from campaign.strategy.state import figures
from campaign.strategy.state.forces import Fleet, Landing, Squadron
from campaign.strategy.steps.theatre import Theatre
from groundbridge.battle import Arrival
from groundbridge.landing import Defences, Drop, LandingPlan, plan_landing
from groundbridge.troops.units import Unit, total_sgp


def plan_drops(theatre: Theatre, fleet: Fleet, landings: Sequence[Landing], *, under_fire: bool = False) -> LandingPlan:
    guarded = {one.zone: defences(theatre, fleet.faction, one.zone) for one in landings}
    return plan_trips(fleet, landings, guarded, theatre.engagement.shuttles_flown, under_fire=under_fire)


def plan_trips(
    fleet: Fleet,
    landings: Sequence[Landing],
    guarded: Mapping[str, Defences],
    flown: Collection[str] = (),
    *,
    under_fire: bool = False,
) -> LandingPlan:
    """A shuttle that has `flown` this turn is left out. `under_fire`, one that the order names always flies."""
    loads = {ship.id: [unit for unit in ship.troops if unit.id not in flown] for ship in fleet.ships}
    drops = [
        Drop(
            ship=ship,
            zone=landing.zone,
            units=tuple(unit.id for unit in units),
            prefers_shuttles=under_fire and bool(landing.units) and not landing.shared,
        )
        for landing in sorted(landings, key=lambda landing: landing.priority)
        for ship, load in loads.items()
        if (units := ordered_down(fleet, landing, load))
    ]
    return plan_landing(drops, loads, guarded)


def ordered_down(fleet: Fleet, landing: Landing, load: Sequence[Unit]) -> list[Unit]:
    """The units of `load` that a landing of this fleet means."""
    if landing.units:
        aboard = {unit.id: unit for unit in load}
        return [aboard[unit] for unit in dict.fromkeys(landing.units) if unit in aboard]
    spoken_for = {unit for other in fleet.landings for unit in other.units}
    return [unit for unit in load if unit.id not in spoken_for]


def covering_squadrons(theatre: Theatre, faction: str, zone: str) -> list[Squadron]:
    """The enemy squadrons able to fight that are based in a zone or assigned to it."""
    garrison = theatre.hostile_garrison(faction, zone)
    based = {squadron.id for base in garrison.bases for squadron in base.squadrons} if garrison else set()
    able = theatre.able_squadrons(theatre.enemies_of(faction))
    return [squadron for squadron in able if squadron.id in based or squadron.covers == zone]


def defences(theatre: Theatre, faction: str, zone: str) -> Defences:
    garrison, covering = theatre.hostile_garrison(faction, zone), covering_squadrons(theatre, faction, zone)
    speeders = sum(figures.is_speeder(squadron.design) for squadron in covering)
    return Defences(
        bases=len(garrison.bases) if garrison else 0,
        covering_squadrons=len(covering) - speeders,
        speeder_squadrons=speeders,
    )


def put_down(
    theatre: Theatre,
    faction: str,
    zone: str,
    units: Sequence[Unit],
    arrival: Arrival,
    priority: int = 1,
    rescue: str | None = None,
) -> None:
    """Add units to their faction's assault on a zone, each arriving as `arrival` says."""
    if not units:
        return
    assault = theatre.assault(faction, zone, rescue)
    assault.priority = min(assault.priority, priority) if assault.units else priority
    assault.units += units
    assault.arrivals += tuple(
        Arrival(unit=unit.id, turn=arrival.turn, by=arrival.by, origin=arrival.origin) for unit in units
    )
    moved = TroopsMoved(
        faction=faction,
        system=theatre.system.id,
        how="marched" if arrival.by == "march" else "landed",
        zone=zone,
        units=tuple(unit.name for unit in units),
        sgp=total_sgp(units),
    )
    theatre.log.tell(moved)


def hold_up(theatre: Theatre, faction: str, zone: str, cause: Hindrance, units: Sequence[Unit] = ()) -> None:
    names = tuple(unit.name for unit in units)
    theatre.log.tell(TroopsHeldUp(faction=faction, system=theatre.system.id, zone=zone, cause=cause, units=names))


def priority_of(fleet: Fleet, zone: str) -> int:
    return min((landing.priority for landing in fleet.landings if landing.zone == zone), default=1)
