"""What the reaction fighter rules ask a side."""

from spacebattle.decisions import Chosen, Decision

__all__ = ["MARK", "Chosen", "EscortDecision", "ReactionDecision"]

MARK = "reaction"
"""In `SquadronView.marks` while a squadron has a reaction marker."""


class ReactionDecision(Decision, frozen=True, kw_only=True, tag="reaction"):
    """Which squadrons get a reaction marker this turn (R1). Pending for both sides at once."""

    squadrons: tuple[str, ...]


class EscortDecision(Decision, frozen=True, kw_only=True, tag="escort"):
    """Which marked squadrons move with their home carrier (R3). Those `dogfighting` would take a free shot."""

    squadrons: tuple[str, ...]
    dogfighting: tuple[str, ...]
