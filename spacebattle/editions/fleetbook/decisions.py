"""The decisions that only the Fleet Book asks for."""

from msgspec import Struct

from spacebattle.decisions import Answer, Decision


class LauncherOptions(Struct, frozen=True, forbid_unknown_fields=True):
    ship: str
    launcher: str
    """The mount's id."""
    reach: float
    arcs: tuple[str, ...]
    magazine: str
    """The mount that a salvo comes out of; a rack is its own."""
    salvoes: int
    """How many are left in it."""


class SalvoDecision(Decision, frozen=True, kw_only=True, tag="salvo"):
    """Choose where your salvo missiles will wait for the enemy's ships to move (FB9).

    Sides take turns. A ship fires all that it is going to in one answer.
    """

    launchers: tuple[LauncherOptions, ...]
    seeks_within: float


class Salvo(Struct, frozen=True, forbid_unknown_fields=True):
    ship: str
    launcher: str
    x: float
    y: float


class Salvoes(Answer, frozen=True, tag="salvo"):
    """One ship's are a side's due, and it may give more at once. With none, all its remaining ships hold."""

    salvoes: tuple[Salvo, ...] = ()


class EvadeDecision(Decision, frozen=True, kw_only=True, tag="evade"):
    """Choose the squadrons that spend a point of endurance to evade ships' guns this turn (FB12).

    Answered with `Chosen`.
    """

    squadrons: tuple[str, ...]
    expected_losses: tuple[float, ...]
    """For each, if every gun that bears were turned on it."""
