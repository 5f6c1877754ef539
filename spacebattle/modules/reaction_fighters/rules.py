"""Reaction markers, the two fighter moves and reaction fire (R1 to R6)."""

from spacebattle.decisions import TargetKind
from spacebattle.engine import attacks, dogfights, flight
from spacebattle.engine.edition import Phase
from spacebattle.engine.state import Squadron
from spacebattle.engine.table import Table
from spacebattle.geometry import is_within
from spacebattle.modules.reaction_fighters.decisions import MARK, EscortDecision, ReactionDecision

NAME = "reaction-fighters"
ESCORT_RANGE = 6
_NEEDS = ("squadrons",)


def _ask_for_markers(table: Table) -> None:
    for side in table.sides:
        if squadrons := tuple(s.id for s in table.flying(side) if not (s.is_shuttle or s.is_speeder)):
            table.ask(ReactionDecision, side, squadrons=squadrons)


def _place_markers(table: Table) -> None:
    for squadron in flight.take_chosen(table):
        squadron.marks[MARK] = 1
        table.touch(squadron)


def _clear_markers(table: Table) -> None:
    for squadron in table.squadrons.values():
        if squadron.marks.pop(MARK, 0):
            table.touch(squadron)


def _can_escort(table: Table, squadron: Squadron) -> bool:
    home = table.ships.get(squadron.home or "")
    if MARK not in squadron.marks or home is None or home.is_base:
        return False
    return home.presence == "seen" and is_within(squadron, home, ESCORT_RANGE)


def _ask_for_escorts(table: Table) -> None:
    for side in table.sides:
        if escorts := [squadron for squadron in table.flying(side) if _can_escort(table, squadron)]:
            enemies = table.flying(table.enemy[side])
            pinned = tuple(squadron.id for squadron in escorts if dogfights.in_contact(squadron, enemies))
            table.ask(EscortDecision, side, squadrons=tuple(squadron.id for squadron in escorts), dogfighting=pinned)


def _move_with_carriers(table: Table) -> None:
    for squadron in flight.take_chosen(table):
        flight.move_with(table, squadron, table.ships[squadron.home or ""])


def _patrol_speed(squadron: Squadron) -> float:
    return 18 if "fast" in squadron.options else 12


def _standard_reach(table: Table, squadron: Squadron) -> float:
    return 0 if MARK in squadron.marks else 2 * _patrol_speed(squadron)


def _reaction_reach(table: Table, squadron: Squadron) -> float:
    return _patrol_speed(squadron) if MARK in squadron.marks else 0


def _may_attack(squadron: Squadron, kind: TargetKind) -> bool:
    return MARK not in squadron.marks or kind == "squadron"


def _fire_first(table: Table) -> None:
    """Marked squadrons fire together, ahead of the rest. Dogfights wait, since they are always simultaneous."""
    reacting = [
        squadron
        for squadron in table.flying()
        if MARK in squadron.marks and not dogfights.in_contact(squadron, table.flying(table.enemy[squadron.side]))
    ]
    dogfights.exchange_fire(table, reacting, rule="R5")


QUESTIONS = (flight.choice_of_squadrons(ReactionDecision), flight.choice_of_squadrons(EscortDecision))
PLACE_MARKERS = Phase("reaction-markers", _ask_for_markers, _place_markers, _NEEDS)
STANDARD_MOVE = flight.move_phase(
    "move-fighters",
    reach=_standard_reach,
    missiles=flight.missiles_move_with_fighters,
    needs=("squadrons", "missiles"),
)
CHOOSE_ESCORTS = Phase("choose-escorts", _ask_for_escorts, needs=_NEEDS)
MOVE_WITH_CARRIERS = Phase("move-with-carriers", _move_with_carriers, needs=_NEEDS)
REACTION_MOVE = flight.move_phase("reaction-move", reach=_reaction_reach)
DECLARE_ATTACKS = attacks.declaration_phase(_may_attack)
REACTION_FIRE = Phase("reaction-fire", _fire_first, needs=_NEEDS)
CLEAR_MARKERS = Phase("clear-reaction-markers", _clear_markers, needs=_NEEDS)
