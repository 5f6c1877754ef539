"""The grades of a ground result, and what one of them does on the map (C30)."""

from typing import Literal

from msgspec import Struct

from groundbridge.battle import Role

Margin = Literal["narrow", "clear", "decisive"]
MARGINS: tuple[Margin, ...] = ("narrow", "clear", "decisive")

CLEAR_LEAD = 20
DECISIVE_LEAD = 40
"""By how many points the loser's percentage lost must exceed the winner's."""

Escape = Literal["heroes", "troops"]
"""Who gets off the world, of those who have nowhere to fall back. Heroes go with troops."""

GRADES: tuple[tuple[Role, Margin], ...] = (
    ("attacker", "decisive"),
    ("attacker", "clear"),
    ("attacker", "narrow"),
    ("defender", "narrow"),
    ("defender", "clear"),
    ("defender", "decisive"),
)
"""From the attacker's best to its worst."""


class Term(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What one grade of a table game does on the map. Both sides read it before they play."""

    winner: Role
    margin: Margin
    holder: Role
    """Who has the zone afterwards."""
    tolls: tuple[int, int]
    """The percentage of its remaining troops that the attacker, then the defender, loses in the wider battle."""


def margin_for(winner_percent_lost: int, loser_percent_lost: int) -> Margin:
    lead = loser_percent_lost - winner_percent_lost
    return "decisive" if lead >= DECISIVE_LEAD else "clear" if lead >= CLEAR_LEAD else "narrow"
