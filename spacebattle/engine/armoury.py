"""The tables of a rulebook: what each weapon, defence and fighter does. They know nothing of a battle."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from spacebattle.geometry import Arcs
from spacebattle.weapons import Defence, FighterRules, Warhead, Weapon


@dataclass(frozen=True, slots=True)
class Thresholds:
    numbers: Callable[[int, int], tuple[int, ...]]
    """The checks to make when the count of finished rows goes from one number to another."""
    rule: str
    modifiers: Mapping[str, int] = field(default_factory=dict)
    """Added to the die of a system of some type. Such a system lies too deep for a needle attack."""


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Armoury:
    """Compared by identity, so that it is a cheap key."""

    arcs: Arcs
    weapons: Mapping[str, Weapon]
    defences: Mapping[str, Defence]
    warheads: Mapping[str, Warhead]
    fighters: FighterRules
    most_screens: int
    thresholds: Thresholds
