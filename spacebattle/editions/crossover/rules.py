"""Battles under the crossover: the second edition with X10 to X17."""

from dataclasses import replace

from spacebattle.editions.ft2 import rules as ft2
from spacebattle.effects import ION, SUM_OF_D3, SUM_OF_DICE, one_on
from spacebattle.engine import boarding, ordnance, sensors
from spacebattle.engine.edition import Insert, Module, Replace, edit_phases
from spacebattle.ruleset import Ruleset
from spacebattle.weapons import OWN_DIRECTOR, Warhead, Weapon

WEAPONS = (
    *ft2.WEAPONS,
    Weapon("ion-cannon", "X12", ((3, 3), (6, 4), (9, 5), (12, 6)), ION, director=OWN_DIRECTOR),
)

WARHEADS = (
    *ft2.WARHEADS,
    Warhead("missile-captor", "X17", payload="mine"),
    Warhead("missile-probe", "X17", payload="sensor"),
    Warhead("missile-hyperspace-probe", "X17", payload="sensor"),
    Warhead("missile-jamming", "X17", payload="jammer"),
    Warhead("missile-anti-fighter", "X17", {"squadron": (SUM_OF_DICE, 2), "ship": (SUM_OF_DICE, 1)}),
    Warhead("missile-micro", "X17", {"ship": (SUM_OF_DICE, 1), "mine": (SUM_OF_DICE, 1)}),
    Warhead(
        "missile-micro-anti-fighter",
        "X17",
        {"squadron": (SUM_OF_DICE, 1), "ship": (SUM_OF_D3, 1), "mine": (SUM_OF_D3, 1)},
    ),
)

_MISSILE_TYPES = tuple(warhead.type for warhead in WARHEADS)
_ANTI_FIGHTER = tuple(warhead.type for warhead in WARHEADS if "squadron" in warhead.against)

_PHASES = edit_phases(
    ft2.PHASES,
    (
        Replace("launch-missiles", ordnance.launch_phase(_MISSILE_TYPES)),
        Insert(boarding.BOARD, after="attack-ships"),
    ),
)

TURNING_LIMIT = Module(name="turning-limit", amend=lambda edition: replace(edition, limits_turning=True))


def _optional_rules(rules: Ruleset) -> tuple[Module, ...]:
    return (*ft2.optional_rules(rules), *([TURNING_LIMIT] if rules.turning_limit else []))


_LORE = replace(
    ft2.LORE,
    missile_purposes={
        **dict.fromkeys(_ANTI_FIGHTER, "fighters"),
        "missile-probe": "probe",
        "missile-hyperspace-probe": "hyperspace-probe",
        "missile-jamming": "jamming",
    },
    markers_hunted={"missile-captor": "cloak", "missile-micro": "mine", "missile-micro-anti-fighter": "mine"},
)

RULEBOOK = replace(
    ft2.RULEBOOK,
    weapons={weapon.type: weapon for weapon in WEAPONS},
    warheads={warhead.type: warhead for warhead in WARHEADS},
    fighters=replace(ft2.RULEBOOK.fighters, against_ordnance={"missile": one_on(6)}, missiles_join_move=_ANTI_FIGHTER),
    opening=(sensors.FIRST_SIGHT,),
    phases=_PHASES,
    questions=(*ft2.RULEBOOK.questions, boarding.BOARDING),
    actions=tuple(
        ordnance.missile_action(_MISSILE_TYPES) if action.name == "fire-missile" else action
        for action in ft2.RULEBOOK.actions
    ),
    lore=_LORE,
    settings=_optional_rules,
)
