"""Freeze the forces and the support of a world's ground battles (C11, X20-X23)."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaign.strategy import figures
from campaign.strategy.engagements import Assault, OrbitRecord, ZoneBattle
from campaign.strategy.events import BattleOpened
from campaign.strategy.forces import Garrison
from campaign.strategy.steps.theatre import Theatre
from groundbridge.battle import Arrival, Base, Force, GroundBattle, Orbit, OrbitSide, Prisoner, Role
from groundbridge.landing import ground_turns
from groundbridge.support import AirSquadron, air_support, ready_ortillery, share_ortillery
from groundbridge.troops import Unit, total_sgp


def open_zone_battles(theatre: Theatre, assaults: Sequence[Assault]) -> None:
    """Open one battle for each assault. Their zones must differ, and each must have enemy troops in it."""
    support = _share_support(theatre, [assault for assault in assaults if not assault.rescue])
    for assault in assaults:
        assault.state = "fighting"
        garrison = theatre.world.garrisons[assault.zone]
        key, sides = theatre.next_key("ground"), ((assault.faction,), (garrison.faction,))
        theatre.engagement.ground[key] = ZoneBattle(
            key=key,
            system=theatre.system.id,
            turn=theatre.engagement.turn,
            sides=sides,
            zone=assault.zone,
            battle=_ground_battle(theatre, assault, garrison, support, key),
            seed=theatre.seed(f"battle {key}"),
        )
        opened = BattleOpened(
            system=theatre.system.id,
            key=key,
            sides=sides,
            zone=assault.zone,
            purpose="rescue" if assault.rescue else "zone",
        )
        theatre.log.tell(opened, sides[0] + sides[1])


def _share_support(theatre: Theatre, assaults: Sequence[Assault]) -> dict[tuple[str, str], Force]:
    """By faction and zone, a force that holds only its share of that faction's ortillery and air strikes."""
    fronts: dict[str, list[str]] = {}
    for assault in sorted(assaults, key=lambda assault: assault.priority):
        fronts.setdefault(assault.faction, []).append(assault.zone)
    for assault in assaults:
        fronts.setdefault(theatre.world.garrisons[assault.zone].faction, []).append(assault.zone)
    shares: dict[tuple[str, str], Force] = {}
    for faction, zones in fronts.items():
        guns = [
            gun
            for ship in theatre.ships([faction])
            for gun in ready_ortillery(ship.id, ship.name, figures.sheet(ship, theatre.rules), ship.damage)
        ]
        shells = share_ortillery(guns, zones, theatre.rules.ground)
        strikes = air_support(_air_squadrons(theatre, faction), zones, theatre.rules.ground)
        shares |= {(faction, zone): Force(name="", ortillery=shells[zone], strikes=strikes[zone]) for zone in zones}
    return shares


def _air_squadrons(theatre: Theatre, faction: str) -> list[AirSquadron]:
    return [
        AirSquadron(
            id=squadron.id,
            name=squadron.name,
            fighters=squadron.fighters,
            options=squadron.design.options,
            endurance=figures.endurance_left(squadron, theatre.rules),
            torpedoes_spent=squadron.torpedoes_spent,
            ace=squadron.design.ace,
        )
        for squadron in theatre.able_squadrons([faction])
    ]


def _ground_battle(
    theatre: Theatre, assault: Assault, garrison: Garrison, support: dict[tuple[str, str], Force], key: str
) -> GroundBattle:
    def force(faction: str) -> Force:
        return replace(
            support.get((faction, assault.zone), Force(name="")),
            name=theatre.side_name([faction]),
            factions=(faction,),
            ship_losses=_record(theatre, faction).troop_losses,
        )

    zone, hostage = theatre.world.starmap.zones[assault.zone], theatre.world.prisoners.get(assault.rescue or "")
    return GroundBattle(
        rules=theatre.rules.ground,
        kind="rescue" if hostage else "zone",
        world=theatre.system.planet.name if theatre.system.planet else theatre.system.name,
        zone=zone.name,
        terrain=zone.terrain,
        turn=theatre.engagement.turn,
        attacker=replace(force(assault.faction), units=tuple(assault.units), arrivals=_arrivals(theatre, assault)),
        defender=replace(
            force(garrison.faction),
            units=_escort(garrison, total_sgp(assault.units)) if hostage else tuple(garrison.troops),
            bases=() if hostage else _bases(garrison),
        ),
        orbit=_orbit(theatre, assault.faction, garrison.faction),
        hostage=Prisoner(id=hostage.id, name=hostage.name, kind=hostage.kind) if hostage else None,
        seed=theatre.seed(f"briefing {key}"),
    )


def _escort(garrison: Garrison, rescuers_sgp: int) -> tuple[Unit, ...]:
    """The prisoner's guards: infantry first, and the cheapest, until they are at least a match for the rescuers."""
    guards: list[Unit] = []
    for unit in sorted(garrison.troops, key=lambda unit: (unit.type.is_vehicle, unit.sgp)):
        if total_sgp(guards) < rescuers_sgp:
            guards.append(unit)
    return tuple(guards)


def _record(theatre: Theatre, faction: str) -> OrbitRecord:
    return theatre.engagement.records.get(faction, OrbitRecord())


def _arrivals(theatre: Theatre, assault: Assault) -> tuple[Arrival, ...]:
    """Space turns become ground turns (X20). Marchers are there from the first."""
    afterwards = _record(theatre, assault.faction).turns + 1
    landed = [arrival for arrival in assault.arrivals if arrival.by != "march"]
    turns = ground_turns([arrival.turn or afterwards for arrival in landed])
    by_unit = {arrival.unit: turn for arrival, turn in zip(landed, turns, strict=True)}
    return tuple(replace(arrival, turn=by_unit.get(arrival.unit, 1)) for arrival in assault.arrivals)


def _bases(garrison: Garrison) -> tuple[Base, ...]:
    return tuple(
        Base(
            id=base.id,
            name=base.name,
            mass=base.design.mass,
            speeders=sum(squadron.fighters for squadron in base.squadrons if figures.is_speeder(squadron.design)),
        )
        for base in garrison.bases
    )


def _orbit(theatre: Theatre, attacker: str, defender: str) -> Orbit:
    def side(faction: str) -> OrbitSide:
        record = _record(theatre, faction) if fought else OrbitRecord(ships=len(theatre.ships([faction])))
        return OrbitSide(ships=record.ships, ships_lost=record.ships_lost, fighters_lost=record.fighters_lost)

    fought = {attacker, defender} <= theatre.engagement.records.keys()
    roles: dict[Role, str] = {"attacker": attacker, "defender": defender}
    return Orbit(
        holder=next((role for role, faction in roles.items() if theatre.holds_orbit(faction)), None),
        fought=fought,
        turns=_record(theatre, attacker).turns if fought else 0,
        attacker=side(attacker),
        defender=side(defender),
    )
