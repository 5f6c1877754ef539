"""The troop catalogue that a campaign starts with.

The ground game's price formula and vehicle tables could not be found. The AT-AT's 40 seats and 180 body points
are the crossover's own, and a stormtrooper's price comes from one recorded game; every other number is our estimate.
"""

from functools import partial

from groundbridge.troops.units import UnitType

_empire = partial(UnitType, army="Empire", estimate=True)
_alliance = partial(UnitType, army="Alliance", estimate=True)

EMPIRE = (
    _empire(name="Stormtrooper squad", sgp=320, men=8, notes="One recorded game priced these at about 40 SGP each."),
    _empire(name="Army squad", sgp=200, men=8),
    _empire(name="Scout trooper squad", sgp=200, men=5, comm_link=True),
    _empire(name="Imperial command squad", sgp=200, men=4, comm_link=True, officer=True),
    _empire(name="Spacetrooper squad", sgp=400, men=5, space_armour=True),
    _empire(name="Security droids", sgp=180, men=6, droids=True),
    _empire(name="Imperial commander", kind="hero", sgp=150, comm_link=True, officer=True),
    _empire(name="Speeder bike", kind="small-vehicle", sgp=100, troops=1, attack=6, body=20),
    _empire(name="AT-ST", kind="small-vehicle", sgp=350, troops=2, attack=9, body=70),
    _empire(
        name="AT-AT",
        kind="large-vehicle",
        sgp=1000,
        troops=40,
        attack=12,
        body=180,
        comm_link=True,
        notes="Its 40 seats and 180 body points come from the crossover rules.",
    ),
    _empire(name="Imperial assault shuttle", kind="shuttle", sgp=500, troops=30, attack=9, body=100),
)

ALLIANCE = (
    _alliance(name="Rebel trooper squad", sgp=240, men=8),
    _alliance(name="Rebel commando squad", sgp=300, men=6, comm_link=True),
    _alliance(name="Rebel heavy weapons team", sgp=200, men=4),
    _alliance(name="Rebel command squad", sgp=200, men=4, comm_link=True, officer=True),
    _alliance(name="Rebel boarding squad", sgp=350, men=6, space_armour=True),
    _alliance(name="Salvaged battle droids", sgp=150, men=6, droids=True),
    _alliance(name="Rebel hero", kind="hero", sgp=200, comm_link=True, officer=True),
    _alliance(name="AT-PT", kind="small-vehicle", sgp=200, troops=1, attack=7, body=45, boards=True),
    _alliance(name="Armed landspeeder", kind="small-vehicle", sgp=250, troops=4, attack=8, body=40),
    _alliance(name="Repulsor tank", kind="large-vehicle", sgp=600, troops=10, attack=11, body=110),
    _alliance(name="Rebel assault shuttle", kind="shuttle", sgp=400, troops=24, attack=8, body=80),
)

STARTER_CATALOGUE = EMPIRE + ALLIANCE
