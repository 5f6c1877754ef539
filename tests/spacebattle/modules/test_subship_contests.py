from fractions import Fraction
from itertools import product

import pytest

from spacebattle.modules.subships import contests
from tests.spacebattle.engine.arena import distribution

DICE = (4, *contests.QUALITIES)


def chance(roll):
    return distribution(lambda dice: roll(dice).success).get(True, 0)


def test_u6_u7_u8_contest_odds_match_enumeration():
    for challenger, defender in product(DICE, repeat=2):
        wins = sum(a > b for a in range(1, challenger + 1) for b in range(1, defender + 1))
        rolled = chance(lambda dice, pair=(challenger, defender): contests.contest(dice, *pair))
        assert contests.contest_odds(challenger, defender) == rolled == Fraction(wins, challenger * defender)


@pytest.mark.parametrize(("quality", "odds"), [(6, "1/2"), (8, "5/8"), (10, "7/10"), (12, "3/4")])
def test_u9_a_crew_passes_on_four(quality, odds):
    assert contests.crew_roll_odds(quality) == chance(lambda dice: contests.crew_roll(dice, quality)) == Fraction(odds)


@pytest.mark.parametrize("searchers", [(), (8,), (8, 8), (6, 8, 12), (4, 6, 6, 4)])
def test_u5_global_search_odds_match_enumeration(searchers):
    assert contests.global_search_odds(searchers) == chance(lambda dice: contests.global_search(dice, searchers))


def test_u5_a_tie_finds_nothing():
    assert contests.global_search_odds((8, 8)) == Fraction(25, 64)


@pytest.mark.parametrize("tokens", range(1, 6))
def test_u4_a_silent_hunter_is_under_one_token_in_so_many(tokens):
    assert chance(lambda dice: contests.turns_out_real(dice, tokens)) == Fraction(1, tokens)
