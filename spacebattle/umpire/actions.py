"""What a player can tell the umpire. Ships are named, and tokens go by the numbers on their counters."""

from typing import Annotated

from msgspec import Meta, Struct

from spacebattle.umpire.hunt import MOST_HULLS, Name


class _Action(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="action"):
    pass


class Deal(_Action, frozen=True, kw_only=True, tag="deal"):
    """Group subships into wolfpacks, leaving the rest to hunt alone, and be dealt their tokens (U3, U11)."""

    wolfpacks: Annotated[tuple[tuple[Name, ...], ...], Meta(max_length=MOST_HULLS)] = ()


class GlobalSearch(_Action, frozen=True, kw_only=True, tag="global-search"):
    """Roll for every searcher (U5)."""


class Reveal(_Action, frozen=True, kw_only=True, tag="reveal"):
    """Choose the enemy token that a successful global search reveals (U5)."""

    token: int


class CloseSearch(_Action, frozen=True, kw_only=True, tag="close-search"):
    """Contest an enemy token with a searcher that is in range of it and slow enough (U6)."""

    searcher: Name
    token: int


class AnswerSearch(_Action, frozen=True, kw_only=True, tag="answer-search"):
    """Choose the crew that answers a close search (U6)."""

    crew_quality: int


class CaptorMine(_Action, frozen=True, kw_only=True, tag="captor-mine"):
    """An enemy token passed within 3 of one of your captor mines (X17)."""

    token: int


class Attack(_Action, frozen=True, kw_only=True, tag="attack"):
    """Fire with a subship or its wolfpack. One that is hidden comes out from under `token` (U4)."""

    subship: Name
    token: int | None = None


class Localise(_Action, frozen=True, kw_only=True, tag="localise"):
    """Contest a revealed enemy subship with a searcher that is in range of it (U7)."""

    searcher: Name
    subship: Name


class Dive(_Action, frozen=True, kw_only=True, tag="dive"):
    """Become a token again. `searcher` is the enemy's best in range, if any is (U8)."""

    subship: Name
    searcher: Name | None = None


class Evade(_Action, frozen=True, kw_only=True, tag="evade"):
    """Roll for a hidden subship that has a token out of every searcher's range (U9)."""

    subship: Name


class ShiftDummy(_Action, frozen=True, kw_only=True, tag="shift-dummy"):
    """After a passed roll to evade, move any dummy beside one of that subship's tokens (U9)."""

    subship: Name
    dummy: int
    beside: int


class RestoreDummy(_Action, frozen=True, kw_only=True, tag="restore-dummy"):
    """Put one of a subship's exposed dummies back, beside any of your tokens (U10)."""

    subship: Name
    beside: int


class Muster(_Action, frozen=True, kw_only=True, tag="muster"):
    """Say that one of your ships has left the battle, or that it is in it after all."""

    ship: Name
    present: bool


class EndTurn(_Action, frozen=True, kw_only=True, tag="end-turn"):
    """Start the next turn, for both sides."""


Action = (
    Deal
    | GlobalSearch
    | Reveal
    | CloseSearch
    | AnswerSearch
    | CaptorMine
    | Attack
    | Localise
    | Dive
    | Evade
    | ShiftDummy
    | RestoreDummy
    | Muster
    | EndTurn
)
