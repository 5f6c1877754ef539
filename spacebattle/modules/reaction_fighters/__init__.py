"""Reaction fighters (R1 to R6): squadrons held back on patrol, to meet the enemy's after they have moved."""

from dataclasses import replace

from spacebattle.engine import carriers
from spacebattle.engine.edition import Insert, Module, Remove, Replace, Rulebook
from spacebattle.modules.reaction_fighters import rules, tactics


def _without_secondary_moves(edition: Rulebook) -> Rulebook:
    """The reaction move takes the place of the Fleet Book's secondary move."""
    return replace(edition, phases=tuple(phase for phase in edition.phases if phase.name != "secondary-move"))


MODULE = Module(
    name=rules.NAME,
    phases=(
        Insert(rules.PLACE_MARKERS, after="orders"),
        Remove("launch-fighters"),
        Remove("move-fighters"),
        Insert(carriers.LAUNCH_FIGHTERS, before="move-ships"),
        Insert(rules.STANDARD_MOVE, before="move-ships"),
        Insert(rules.CHOOSE_ESCORTS, before="move-ships"),
        Insert(rules.MOVE_WITH_CARRIERS, after="move-ships"),
        Insert(rules.REACTION_MOVE, after="fly-shuttles"),
        Replace("declare-attacks", rules.DECLARE_ATTACKS),
        Insert(rules.REACTION_FIRE, before="dogfights"),
        Insert(rules.CLEAR_MARKERS, before="judge"),
    ),
    questions=rules.QUESTIONS,
    amend=_without_secondary_moves,
    counsel=tactics.counsel,
)
