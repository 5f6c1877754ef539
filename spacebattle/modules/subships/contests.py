"""The dice of the subship rules, with their exact odds. They need no battle, so an umpire's page can call them.

A crew quality (CQ) is the size of a die, and also a range in inches.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct

from tabletop.dice import Dice

QUALITIES = (6, 8, 10, 12)
PASS = 4
ESCORT_MASS = 18
LARGEST_WOLFPACK = 4


class Rolled(Struct, frozen=True):
    dice: tuple[int, ...]
    success: bool


def token_count(quality: int) -> int:
    """How many tokens a subship has, its own included (U3).

    >>> [token_count(quality) for quality in QUALITIES]
    [2, 3, 4, 5]
    """
    return quality // 2 - 1


def search_dice(fleet: Iterable[tuple[int, int]]) -> list[int]:
    """For each ship's MASS and CQ, the die that it searches with, or 0 if it does not search.

    Escorts search. In a fleet with none, every ship does, one die size lower.

    >>> search_dice([(10, 8), (40, 12)]), search_dice([(40, 12)])
    ([8, 0], [10])
    """
    ships = list(fleet)
    if any(mass <= ESCORT_MASS for mass, _ in ships):
        return [quality if mass <= ESCORT_MASS else 0 for mass, quality in ships]
    return [quality - 2 for _, quality in ships]


def crew_roll(dice: Dice, quality: int) -> Rolled:
    face = dice.roll(quality)
    return Rolled((face,), face >= PASS)


def contest(dice: Dice, challenger: int, defender: int) -> Rolled:
    """The challenger must roll higher; a tie changes nothing (U6, U7, U8)."""
    ours, theirs = dice.roll(challenger), dice.roll(defender)
    return Rolled((ours, theirs), ours > theirs)


def global_search(dice: Dice, searchers: Sequence[int]) -> Rolled:
    """A die for each searcher; it takes more passes than failures (U5)."""
    faces = tuple(dice.roll(quality) for quality in searchers)
    return Rolled(faces, 2 * sum(face >= PASS for face in faces) > len(faces))


def turns_out_real(dice: Dice, tokens: int) -> Rolled:
    """Whether a silent hunter is under the one of its `tokens` that was revealed (U4)."""
    face = dice.roll(tokens)
    return Rolled((face,), face == 1)


def crew_roll_odds(quality: int) -> Fraction:
    return Fraction(quality - PASS + 1, quality)


def contest_odds(challenger: int, defender: int) -> Fraction:
    """
    >>> contest_odds(8, 8)
    Fraction(7, 16)
    """
    return Fraction(sum(min(face - 1, defender) for face in range(1, challenger + 1)), challenger * defender)


def global_search_odds(searchers: Sequence[int]) -> Fraction:
    by_passes = [Fraction(1)]
    for quality in searchers:
        passing = crew_roll_odds(quality)
        by_passes = [
            failed * (1 - passing) + passed * passing
            for failed, passed in zip([*by_passes, Fraction(0)], [Fraction(0), *by_passes], strict=True)
        ]
    return sum(by_passes[len(searchers) // 2 + 1 :], Fraction(0))
