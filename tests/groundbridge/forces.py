"""Troops and battles for the ground tests."""

from groundbridge.battle import Arrival, Force, GroundBattle
from groundbridge.support import AirSquadron, Ortillery, planet_strikes
from groundbridge.troops.catalogue import find_type
from groundbridge.troops.starters import STARTER_CATALOGUE
from groundbridge.troops.units import Unit, UnitType


def starter(type_name, unit_id=None, name=None, **wounds):
    return Unit(id=unit_id or type_name, name=name or type_name, type=find_type(type_name, STARTER_CATALOGUE), **wounds)


def squad(unit_id, men=10, sgp=None, **traits):
    return Unit(id=unit_id, name=unit_id, type=UnitType(name="Squad", men=men, sgp=sgp or 30 * men, **traits))


def vehicle(unit_id, kind="small-vehicle", troops=0, attack=6, body=30, sgp=200):
    design = UnitType(name=kind, kind=kind, troops=troops, attack=attack, body=body, sgp=sgp)
    return Unit(id=unit_id, name=unit_id, type=design)


def squads(prefix, count, **traits):
    return tuple(squad(f"{prefix}{number}", **traits) for number in range(1, count + 1))


def battle_of(attackers, defenders, **fields):
    attacker = attackers if isinstance(attackers, Force) else Force(name="Empire", units=tuple(attackers))
    defender = defenders if isinstance(defenders, Force) else Force(name="Alliance", units=tuple(defenders))
    return GroundBattle(world="Hoth", zone="North ridge", attacker=attacker, defender=defender, **fields)


def invasion(**fields):
    """3,000 SGP with support against 1,500, so that both are cut in half."""
    bombers = AirSquadron(id="scimitar", name="Scimitar", fighters=6, options=("torpedo",), ace=True)
    attacker = Force(
        name="Empire",
        units=(
            starter("Imperial commander", "veers", "General Veers"),
            starter("AT-AT", "walker", "Blizzard One"),
            *squads("storm", 5, sgp=370),
        ),
        arrivals=(Arrival(unit="storm1", turn=3, origin="Avenger"),),
        ortillery=tuple(Ortillery(ship="avenger", ship_name="Avenger", mount=f"ortillery-{n}") for n in (1, 2)),
        strikes=planet_strikes([bombers]),
    )
    defender = Force(
        name="Alliance", units=(starter("Rebel hero", "derlin", "Major Derlin"), *squads("echo", 5, sgp=260))
    )
    return battle_of(attacker, defender, **{"terrain": "ice", "seed": "hoth", **fields})
