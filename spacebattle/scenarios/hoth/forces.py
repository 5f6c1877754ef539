"""Who takes part: the ships' roles, the kinds of flight, and both reinforcement tables (F1, F2)."""

from collections.abc import Mapping

from msgspec import Struct

from spacebattle.ships.designs import SquadronOption

NAME = "hoth"
REBEL, IMPERIAL = "Rebel", "Imperial"
FALCON_ID = "falcon"


class Role(Struct, frozen=True):
    """A part that a ship plays. A design takes the role whose `name` it has."""

    name: str
    side: str
    id: str
    speeds: tuple[int, int] = (6, 18)
    """The least and the most velocity at which it may enter."""
    system: str = ""
    """The system that the scenario gives it, if its design has none."""
    is_unique: bool = False


FALCON = Role("Millennium Falcon", REBEL, FALCON_ID, is_unique=True)
CORVETTE = Role("Corellian corvette", REBEL, "corvette")
TRANSPORT = Role("Rebel transport", REBEL, "transport")
LUKE = Role("Luke's X-wing", REBEL, "luke", (0, 0), "needle-beam", is_unique=True)
GUNBOAT = Role("Gunboat", IMPERIAL, "gunboat", (6, 10))
SHUTTLE = Role("Lambda shuttle", IMPERIAL, "shuttle", system="grapple")
DESTROYER = Role("Star Destroyer", IMPERIAL, "destroyer", system="tractor-beam")
EXECUTOR = Role("Executor", IMPERIAL, "executor", system="tractor-beam", is_unique=True)
VADER = Role("Vader's TIE Advanced", IMPERIAL, "vader", (0, 0), "needle-beam", is_unique=True)
ROLES = (FALCON, CORVETTE, TRANSPORT, LUKE, GUNBOAT, SHUTTLE, DESTROYER, EXECUTOR, VADER)
JEDI = (LUKE.id, VADER.id)


def role_of(ship_id: str) -> Role:
    """
    >>> role_of("shuttle-2").name
    'Lambda shuttle'
    """
    return next(role for role in ROLES if role.id == ship_id.partition("-")[0])


class FlightType(Struct, frozen=True):
    id: str
    name: str
    role: str
    options: tuple[SquadronOption, ...]
    takes_torpedoes: bool = False


TIE_ADVANCED = "tie-advanced"
PROTON_TORPEDOES = "proton-torpedoes"
ROGUE = "rogue"

FLIGHT_TYPES: Mapping[str, tuple[FlightType, ...]] = {
    REBEL: (
        FlightType("x-wing", "X-wing", "all-round, hard to kill", ("long-range", "heavy"), takes_torpedoes=True),
        FlightType("y-wing", "Y-wing", "best against ships", ("long-range", "attack"), takes_torpedoes=True),
        FlightType("a-wing", "A-wing", "fast, against fighters only", ("long-range", "fast", "interceptor")),
        FlightType("b-wing", "B-wing", "torpedoes and needles", ("long-range", "needler", "torpedo")),
    ),
    IMPERIAL: (
        FlightType("tie-fighter", "TIE Fighter", "all-round", ()),
        FlightType(TIE_ADVANCED, "TIE Advanced", "hard to kill, poor on ships", ("heavy",)),
        FlightType(
            "tie-interceptor", "TIE Interceptor", "fast, against fighters only", ("interceptor", "fast", "heavy")
        ),
        FlightType("tie-bomber", "TIE Bomber", "torpedoes", ("torpedo",)),
    ),
}


class Reinforcement(Struct, frozen=True):
    """One row of a side's table, for a d12 from `least` to `most`."""

    least: int
    most: int
    id: str
    label: str
    ship: Role | None = None
    flights: int = 0
    times: int | None = None
    """How often it can come, if there is a limit."""


POOL, ION_BLAST = "pool", "ion-blast"

REINFORCEMENTS: Mapping[str, tuple[Reinforcement, ...]] = {
    REBEL: (
        Reinforcement(1, 1, LUKE.id, "Luke Skywalker in his X-wing", LUKE, times=1),
        Reinforcement(2, 2, ROGUE, "Wedge's Rogue Squadron, two X-wing flights", flights=2, times=1),
        Reinforcement(3, 3, CORVETTE.id, "A Corellian corvette with one flight", CORVETTE, 1),
        Reinforcement(4, 6, TRANSPORT.id, "A transport with one flight", TRANSPORT, 1),
        Reinforcement(7, 9, ION_BLAST, "A blast from the ion cannon"),
        Reinforcement(10, 12, POOL, "One flight from the pool", flights=1, times=4),
    ),
    IMPERIAL: (
        Reinforcement(1, 1, VADER.id, "Darth Vader in his TIE Advanced", VADER, times=1),
        Reinforcement(2, 2, EXECUTOR.id, "The Executor with one flight", EXECUTOR, 1, times=1),
        Reinforcement(3, 3, DESTROYER.id, "A Star Destroyer with two flights", DESTROYER, 2),
        Reinforcement(4, 5, GUNBOAT.id, "A gunboat", GUNBOAT),
        Reinforcement(6, 8, SHUTTLE.id, "A Lambda shuttle with stormtroopers", SHUTTLE),
        Reinforcement(9, 12, POOL, "One flight from the pool", flights=1, times=4),
    ),
}

OPENING_FLIGHTS = {REBEL: 2, IMPERIAL: 3}
