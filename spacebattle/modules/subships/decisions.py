"""What the subship rules ask a side, and what they tell it. Each decision can be pending for both sides at once."""

from typing import Literal

from msgspec import Struct

from spacebattle.decisions import Answer, Decision
from spacebattle.geometry import Point

NAME = "subships"
TOKEN = "token"
"""The kind of a token's marker in a view."""


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class TokenNote(Struct, frozen=True):
    """The underside of one of the side's own tokens."""

    token: str
    ships: tuple[str, ...]
    """The subship or wolfpack that it belongs to."""
    real: bool | None
    """None for a silent hunter's, any of which may be."""


class Notes(Struct, frozen=True):
    """`SideView.notes["subships"]`."""

    tokens: tuple[TokenNote, ...]
    searchers: dict[str, int]
    """The side's ships that search, each with its die, which is also its range and its top speed for U6."""
    unlocalised: tuple[str, ...]
    """Revealed subships of either side that cannot yet be attacked (U7)."""


class WolfpackDecision(Decision, frozen=True, kw_only=True, tag="wolfpacks"):
    """Which subships share a token (U11). Any left out hunt alone."""

    ships: tuple[str, ...]
    largest: int


class Wolfpacks(Answer, frozen=True, tag="wolfpacks"):
    packs: tuple[tuple[str, ...], ...] = ()


class TokenOptions(Struct, frozen=True, forbid_unknown_fields=True):
    token: str
    """A token's id. A revealed subship or wolfpack moves under the id of its first ship."""
    x: float
    y: float
    reach: float
    ships: tuple[str, ...]
    revealed: bool = False


class PlaceTokensDecision(Decision, frozen=True, kw_only=True, tag="place-tokens"):
    """Each token goes within its `reach` of where it is, and `clearance` from the enemy's line and ships (U1)."""

    tokens: tuple[TokenOptions, ...]
    enemy_line: float
    """Its y."""
    enemy_ships: tuple[Point, ...]
    clearance: float


class MoveTokensDecision(Decision, frozen=True, kw_only=True, tag="move-tokens"):
    """Plotted before ships move, and carried out as they do (U2)."""

    tokens: tuple[TokenOptions, ...]


class TokenMove(_Part, frozen=True):
    token: str
    x: float
    y: float
    facing: int = 12
    """Matters only to a revealed subship."""


class TokenMoves(Answer, frozen=True, tag="token-moves"):
    moves: tuple[TokenMove, ...] = ()


class PickOptions(Struct, frozen=True, forbid_unknown_fields=True):
    subject: str
    choices: tuple[str, ...]


class RevealDecision(Decision, frozen=True, kw_only=True, tag="reveal"):
    """A global search has succeeded (U5). Its one subject is the side, and the choices are enemy tokens."""

    options: tuple[PickOptions, ...]


class SearchDecision(Decision, frozen=True, kw_only=True, tag="search"):
    """For each searcher with several tokens in range, the one that it contests (U6)."""

    options: tuple[PickOptions, ...]


class CrewDecision(Decision, frozen=True, kw_only=True, tag="crew"):
    """For each token being searched, the CQ that it answers with, such as "10" (U6). Unset, it is its own."""

    options: tuple[PickOptions, ...]


class SurfaceDecision(Decision, frozen=True, kw_only=True, tag="surface"):
    """For each hidden subship or wolfpack, by its first ship, the token from which it attacks, if it does (U4)."""

    options: tuple[PickOptions, ...]


class DiveDecision(Decision, frozen=True, kw_only=True, tag="dive"):
    """For each revealed subship or wolfpack, by its first ship, whether to "dive" and become a token again (U8)."""

    options: tuple[PickOptions, ...]


PickDecision = RevealDecision | SearchDecision | CrewDecision | SurfaceDecision | DiveDecision


class Pick(_Part, frozen=True):
    subject: str
    choice: str
    facing: int = 0
    """For a subship that surfaces; 0 faces the nearest enemy."""


class Picks(Answer, frozen=True, tag="picks"):
    picks: tuple[Pick, ...] = ()


class DecoyOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """One chance to put a dummy within `reach` of one of `anchors`. The two tokens are then shuffled."""

    chance: int
    rule: Literal["U9", "U10"]
    dummies: tuple[str, ...]
    """Under U9, the tokens that may be lifted. Under U10 the dummy is already off the table."""
    anchors: tuple[str, ...]
    reach: float
    ships: tuple[str, ...]
    """The subship or wolfpack whose chance it is."""


class DecoyDecision(Decision, frozen=True, kw_only=True, tag="decoys"):
    options: tuple[DecoyOptions, ...]


class Decoy(_Part, frozen=True):
    """No token may be named by two decoys of one answer."""

    chance: int
    anchor: str
    x: float
    y: float
    dummy: str = ""


class Decoys(Answer, frozen=True, tag="decoys"):
    decoys: tuple[Decoy, ...] = ()
