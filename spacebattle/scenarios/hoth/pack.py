"""All that two players need to fight the blockade run at a table."""

from msgspec import Struct

from spacebattle.construction import squadron_sheet
from spacebattle.ruleset import Ruleset
from spacebattle.scenarios.hoth import board, forces
from spacebattle.scenarios.hoth.options import DEFAULTS, RULES, Options, stand_ins
from spacebattle.ships.designs import ShipDesign, SquadronDesign

CREDIT = 'After "I\'ll Get Her Out on the Falcon", a Full Thrust scenario by Mark Drake.'
_TURN = (
    "Write orders in secret.",
    "Roll for initiative, and for any reinforcements.",
    "Flights move in turn, the loser's first, and then Jedi craft. Missiles launch and move.",
    "A held Falcon may try to break free. Ships move together.",
    "Tractor beams haul in, or try for a lock.",
    "Secondary moves by flights, Jedi craft and missiles, which all then take their targets.",
    "Flights fight each other, and point defence fires. Surviving missiles and flights attack.",
    "Ships fire one at a time, the winner's first.",
    "Shuttles throw their grapples. Both sides make repairs.",
    "The Falcon's crew cuts at the grapples. The Falcon tries to jump, or the map floats.",
)


class SpecialRule(Struct, frozen=True):
    id: str
    title: str
    text: str


class PackShip(Struct, frozen=True):
    side: str
    design: ShipDesign
    is_stand_in: bool
    """It is this project's own design, and no replacement."""
    is_jedi: bool
    copies: int
    """How many record sheets to have ready."""


class PackFlight(Struct, frozen=True):
    side: str
    name: str
    move: int
    secondary_move: int
    endurance: int
    against_fighters: str
    against_ships: str
    is_heavy: bool
    takes_torpedoes: bool


class ScenarioPack(Struct, frozen=True, kw_only=True):
    version: int = 1
    credit: str = CREDIT
    rules: Ruleset = RULES
    map: board.Area = board.MAP
    picket: board.Area = board.PICKET
    jump_zone: int = board.JUMP_ZONE
    setting_up: tuple[SpecialRule, ...]
    turn: tuple[str, ...] = _TURN
    special_rules: tuple[SpecialRule, ...]
    reinforcements: dict[str, tuple[forces.Reinforcement, ...]]
    """Empty when they are switched off."""
    ships: tuple[PackShip, ...]
    flights: tuple[PackFlight, ...]


_EMPIRE = (
    "Three TIE flights of any types and a gunboat at velocity 6 to 10 set up first, anywhere at least 24 from the east "
    "edge."
)
_CAPTORS = " A Star Destroyer and a Lambda shuttle set up with them, at velocity 6 to 18."
_REBELS = SpecialRule(
    "F1",
    "The Rebels",
    "The Falcon, at velocity 6 to 18, and two flights of any types then come on at the east edge. On turn 1 the Rebel "
    "flights move first, whoever has the initiative.",
)
_VICTORY = SpecialRule(
    "F13",
    "Victory",
    "The Rebels win when the Falcon jumps. The Empire wins by taking it whole, with a tractor beam or a grapple. If it "
    "is destroyed, or after 60 turns, nobody wins.",
)

_OF_REINFORCEMENTS = (
    SpecialRule(
        "F2",
        "Reinforcements",
        "A side that rolls a 6 for initiative rolls a d12 on its table, once a turn at most, and again if that row is "
        "used up. Rebels come on at the east edge and Imperials at any other. Ships enter at velocity 6 to 18 "
        "(gunboats 6 to 10) and fly straight that turn. A pool holds one flight of each type.",
    ),
    SpecialRule(
        "F3",
        "Rogue Squadron and the ion cannon",
        "Rogue Squadron adds 1 to its attack dice, and attacks on it take 1 off. The ion blast is three EMP dice at "
        "any one Imperial ship, at once; screens apply.",
    ),
    SpecialRule(
        "F4",
        "Jedi",
        "A Jedi craft is a ship that moves like a fighter, 36 and then 12. It adds 1 to its attack dice and to repairs "
        "(Luke 2, with his R2 unit), and may make a needle attack in place of firing its beams. Each die against it "
        "must first show a 6, and is then rolled for effect with no rerolls.",
    ),
)

_ALWAYS = (
    SpecialRule(
        "F5",
        "Proton torpedoes",
        "X-wings and Y-wings may declare them as they enter. Their first attack on a ship is then a torpedo run; in "
        "all else they keep their type.",
    ),
    SpecialRule(
        "F7",
        "The Falcon",
        "Every attack die against it, and each damage die of a missile, takes 1 off; tractor and grapple rolls do "
        "not. Each class 1 beam fires either as point defence or at ships in a turn.",
    ),
    SpecialRule(
        "F8",
        "Tractor beams",
        "After ships move, a Star Destroyer may use a fire control to try for a lock on the Falcon, in any arc: 4+ "
        "within 4, 5+ within 8, 6 within 12. Only one beam can hold it. A beam is lost and repaired like any system.",
    ),
    SpecialRule(
        "F9",
        "Held",
        "The Falcon's velocity drops to 0. From the next turn it moves with the destroyer, keeping its facing, and is "
        "then hauled 1D6 closer. At range 0 it is captured.",
    ),
    SpecialRule(
        "F10",
        "Breaking free",
        "The lock ends if the beam is lost. With an undamaged drive, the Falcon may also try before ships move: a 6 "
        "the first time, then 5+ against that beam. It leaves on any course, with its thrust as its velocity.",
    ),
    SpecialRule(
        "F12",
        "Grappling",
        "After firing, a shuttle with a working grapple that is within 1 of the Falcon, on the same course and "
        "velocity, grapples on 3+. At the turn's end the crew cuts each grapple on 5+. If one holds, the Falcon is "
        "captured.",
    ),
    SpecialRule(
        "F11",
        "The jump",
        "If the Falcon ends a turn within 3 of the west edge or past it, free and with its drive and hyperdrive "
        "working, it jumps on 5+, or on 4+ once it has failed.",
    ),
    SpecialRule(
        "F11",
        "The floating map",
        "If it is there and does not jump, slide everything east until it is 12 from the east edge. If it leaves to "
        "the east, do likewise; to the north or south, slide it back to the centre line. Every ship then slows to 18 "
        "if it was faster. Anything else that ends a turn off the map is put on the nearest edge.",
    ),
    SpecialRule(
        "FB12",
        "Guns against fighters",
        "A ship's weapon may shoot at a flight, with a fire control: one die, and a 6 kills one. A flight may spend 1 "
        "endurance to evade all such fire for the turn. Core systems are not used.",
    ),
    SpecialRule(
        "FB13",
        "EMP beams",
        "They roll as beams of their class, but do no damage. Each hit is a check on a drive, hyperdrive, fire "
        "control, screen, tractor beam or grapple of the firer's choice. It fails on a 6; on 5+ once the ship has "
        "taken two hits that turn; on 4+ after three. What fails can be repaired.",
    ),
    SpecialRule(
        "FB9",
        "Heavy missiles",
        "One moves 18 toward the nearest enemy ship before ships move, and may move 6 more after; it has three such "
        "moves in all. It strikes the nearest enemy ship within 6 for 2D6, ignoring screens, with armour taking half. "
        "A PDS kills it on 4+, and a class 1 beam or a fighter on 5+.",
    ),
)

_TORPEDO_RUN = "torpedoes once: 4+ hits for the number rolled"
_ARMAMENT = {
    "x-wing": ("beam die", "beam die"),
    "y-wing": ("a 6 kills one", "beam die +1"),
    "a-wing": ("beam die +1", "none"),
    "b-wing": ("a 6 kills one", f"{_TORPEDO_RUN}; or needles within 4"),
    "tie-fighter": ("beam die", "beam die"),
    forces.TIE_ADVANCED: ("beam die", "a 6 does 1 point"),
    "tie-interceptor": ("beam die +1", "none"),
    "tie-bomber": ("a 6 kills one", _TORPEDO_RUN),
}
_WITHOUT_REINFORCEMENTS = (forces.FALCON, forces.GUNBOAT, forces.SHUTTLE, forces.DESTROYER)
_OFTEN_SEVERAL = (forces.TRANSPORT, forces.GUNBOAT, forces.SHUTTLE)


def pack(options: Options = DEFAULTS) -> ScenarioPack:
    options, has_tables = options.completed(), options.reinforcements
    empire = SpecialRule("F1", "The Empire", _EMPIRE if has_tables else _EMPIRE + _CAPTORS)
    return ScenarioPack(
        setting_up=(empire, _REBELS, _VICTORY),
        special_rules=(*_OF_REINFORCEMENTS, *_ALWAYS) if has_tables else _ALWAYS,
        reinforcements=dict(forces.REINFORCEMENTS) if has_tables else {},
        ships=tuple(_ship(role, options) for role in (forces.ROLES if has_tables else _WITHOUT_REINFORCEMENTS)),
        flights=tuple(_flight(side, kind) for side, kinds in forces.FLIGHT_TYPES.items() for kind in kinds),
    )


def _ship(role: forces.Role, options: Options) -> PackShip:
    design, copies = options.design(role), 2 if options.reinforcements and role in _OFTEN_SEVERAL else 1
    return PackShip(role.side, design, design in stand_ins(), role.id in forces.JEDI, copies)


def _flight(side: str, kind: forces.FlightType) -> PackFlight:
    sheet = squadron_sheet(SquadronDesign(name=kind.name, options=kind.options), RULES)
    return PackFlight(
        side,
        kind.name,
        sheet.move,
        sheet.secondary_move,
        sheet.endurance,
        *_ARMAMENT[kind.id],
        is_heavy="heavy" in kind.options,
        takes_torpedoes=kind.takes_torpedoes,
    )
