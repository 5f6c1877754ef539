"""What the blockade run asks, beyond the edition's own decisions."""

from msgspec import Struct

from spacebattle.decisions import Answer, AttackOptions, Decision, SquadronMoveOptions
from spacebattle.scenarios.hoth.board import Area

BREAK_LOCK = "break-lock"
"""An action in the Falcon's orders. Its `amount` is the course to leave on (F10)."""


class EntryOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """The piece already stands where it will stay if the answer leaves it out."""

    piece: str
    areas: tuple[Area, ...]
    least_velocity: int = 0
    most_velocity: int = 0
    """0 for a flight or a Jedi craft, which has no velocity."""
    types: tuple[str, ...] = ()
    """What a flight may be. The first is the default."""
    torpedo_types: tuple[str, ...] = ()
    """Those of `types` that may declare proton torpedoes (F5)."""
    type_labels: tuple[str, ...] = ()
    """Each of `types` in words, with what it is good for."""


class EntryDecision(Decision, frozen=True, kw_only=True, tag="entry"):
    """Where and how the opening forces or a reinforcement come on (F1, F2). The Empire is asked first."""

    pieces: tuple[EntryOptions, ...]


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Whatever is unset stays as it is. A flight's `course` is its facing."""

    piece: str
    x: float | None = None
    y: float | None = None
    course: int | None = None
    velocity: int | None = None
    type: str = ""
    torpedoes: bool = False


class Entries(Answer, frozen=True, tag="entry"):
    pieces: tuple[Entry, ...] = ()


class IonBlastDecision(Decision, frozen=True, kw_only=True, tag="ion-blast"):
    """The ion cannon's target (F3). Answered with `Attacks`."""

    attackers: tuple[AttackOptions, ...]


class TractorDecision(Decision, frozen=True, kw_only=True, tag="tractor"):
    """Which destroyers try for a lock, in order (F8). Answered with `Attacks`; `expected` is the chance of one."""

    attackers: tuple[AttackOptions, ...]


class JediMoveDecision(Decision, frozen=True, kw_only=True, tag="jedi-move"):
    """A Jedi craft is a ship that moves like a squadron (F4). Answered with `Moves`, naming it as the squadron."""

    squadrons: tuple[SquadronMoveOptions, ...]
    ships_have_moved: bool
