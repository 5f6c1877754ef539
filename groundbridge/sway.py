"""How the critical engagement's result sways the other zones of its world (C31).

A sway of S percent gives its side, S times in 100, the better of two quick results. The better of two and the worse of
two together make up two plain ones, so sways that average nothing leave every chance and expected loss as it was.
"""

from functools import lru_cache

from groundbridge.battle import GroundBattle
from groundbridge.battlefield.even_table import is_graded, standard_table
from groundbridge.quick import quick_result
from groundbridge.result import GroundResult, attackers_lead, sgp_lost
from tabletop.dice import Dice

FULL_SWAY = 100
_PAR_GAMES = 300


def attackers_sway(battle: GroundBattle, result: GroundResult) -> int:
    """The percentage of games between equal players that go worse for the attacker, less that of those that go better.

    It is negative if it favours the defender. A battle that was only rolled for sways nothing.
    """
    if result.conceded:
        return FULL_SWAY if result.winner == "attacker" else -FULL_SWAY
    if result.source == "quick":
        return 0
    lead, par = attackers_lead(battle, result), _par(battle)
    return round(FULL_SWAY * sum((lead > other) - (lead < other) for other in par) / _PAR_GAMES)


@lru_cache(maxsize=16)
def _par(battle: GroundBattle) -> tuple[int, ...]:
    """The attacker's leads when the quick result stands in for two equal players."""
    game, dice = game_on_the_table(battle), Dice("par")
    return tuple(attackers_lead(game, quick_result(game, dice)) for _ in range(_PAR_GAMES))


def game_on_the_table(battle: GroundBattle) -> GroundBattle:
    """With the site's own cut, so that no swap of units moves the par. A proportional cut keeps the battle's odds."""
    return standard_table(battle) if is_graded(battle) else battle


def swayed_result(battle: GroundBattle, sway: int, dice: Dice) -> GroundResult:
    """`sway` is the attacker's."""
    first = quick_result(battle, dice)
    if not sway or dice.roll(FULL_SWAY) > abs(sway):
        return first

    def attackers_gain(result: GroundResult) -> tuple[bool, int]:
        return result.winner == "attacker", sgp_lost(battle, result, "defender") - sgp_lost(battle, result, "attacker")

    choose = max if sway > 0 else min
    return choose(first, quick_result(battle, dice), key=attackers_gain)
