"""What a trial's figures mean, in a sentence each."""

from math import comb

from msgspec import Struct

from campaign.strategy.balance.tally import Balance
from campaign.strategy.bots.styles import STYLES

FEWEST_TO_JUDGE = 10
_SIGNIFICANCE = 0.05
_EARLY_LEADER_OF_TWO, _EARLY_LEADER_OF_MORE = 0.7, 0.5
_FEWEST_SPACE_BATTLES = 0.5


class Verdicts(Struct, frozen=True, kw_only=True):
    seats: str
    lead: str
    battles: str
    style: str | None


def verdicts(found: Balance) -> Verdicts:
    return Verdicts(seats=_seats(found), lead=_lead(found), battles=_battles(found), style=_style(found))


def _seats(found: Balance) -> str:
    name, seats = max(found.wins, key=found.wins.__getitem__), len(found.wins)
    if found.runs < FEWEST_TO_JUDGE:
        return "Too few campaigns have been played to judge the seats."
    if seats * _chance_of_at_least(found.wins[name], found.runs, seats) < _SIGNIFICANCE:
        return f"{name} has the advantage: {found.wins[name]} wins in {found.runs} are more than luck explains."
    return f"No seat won more often than luck explains in {found.runs} campaigns."


def _lead(found: Balance) -> str:
    chance = found.early_leader_chance
    if chance is None:
        return f"No faction led alone after turn {found.early_turn}."
    most = _EARLY_LEADER_OF_TWO if len(found.wins) == 2 else _EARLY_LEADER_OF_MORE
    if found.early_leaders < FEWEST_TO_JUDGE:
        meaning = "which is too few to judge by"
    elif chance.low > most:
        meaning = "so the end is known early"
    elif chance.estimate > most:
        meaning = "so an early lead may count for too much"
    else:
        meaning = "so the war stays open"
    return (
        f"The leader after turn {found.early_turn} won {found.early_leader_wins} of {found.early_leaders}, {meaning}."
    )


def _battles(found: Balance) -> str:
    space, ground = found.space_battles_a_turn, found.ground_battles_a_turn
    meaning = "so fleets seldom meet" if space < _FEWEST_SPACE_BATTLES else "so there is plenty to fight"
    return f"A turn had {space:.1f} battles in space and {ground:.1f} on the ground, {meaning}."


def _style(found: Balance) -> str | None:
    if found.style is None or found.style_wins is None:
        return None
    seats = len(found.wins)
    if found.runs < FEWEST_TO_JUDGE:
        meaning = "which is too few to judge by"
    elif found.style_wins * seats <= found.runs:
        meaning = "no more than its fair share"
    elif _chance_of_at_least(found.style_wins, found.runs, seats) < _SIGNIFICANCE:
        meaning = "so the trick pays under these rules"
    else:
        meaning = "a little over its fair share, which may be luck"
    return f"{STYLES[found.style].idea} won {found.style_wins} of {found.runs}, {meaning}."


def _chance_of_at_least(wins: int, runs: int, seats: int) -> float:
    """For one of several equal seats."""
    ways: int = sum(comb(runs, count) * (seats - 1) ** (runs - count) for count in range(wins, runs + 1))
    return float(ways / seats**runs)
