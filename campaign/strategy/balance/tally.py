"""What the records of many runs add up to."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from msgspec import Struct

from campaign.strategy.balance.runs import Record, Trial
from spacebattle.forecast import Chance


class TurnFigures(Struct, frozen=True, kw_only=True):
    """One turn, over the runs that reached it."""

    turn: int
    runs: int
    space_battles: float
    ground_battles: float
    lead_changes: float
    leader_wins: float | None
    """The share of that turn's leaders who went on to win; unset if there was always a tie."""


class Balance(Struct, frozen=True, kw_only=True):
    """A win is one that is not shared. Each `Chance` has its 95% interval."""

    runs: int
    wins: dict[str, int]
    """By faction's name."""
    draws: int
    """Campaigns whose victory was shared, or went to nobody."""
    win_chances: dict[str, Chance]
    early_turn: int
    """A third of the turn limit."""
    early_leaders: int
    """The runs in which one faction led after `early_turn`."""
    early_leader_wins: int
    early_leader_chance: Chance | None
    lead_changes: dict[int, int]
    """How many runs had each number of them."""
    lead_changes_a_campaign: float
    space_battles_a_turn: float
    ground_battles_a_turn: float
    turns_a_campaign: float
    endings: dict[str, int]
    by_turn: tuple[TurnFigures, ...]
    style: str | None
    style_wins: int | None
    style_chance: Chance | None


def tally(trial: Trial, records: Sequence[Record]) -> Balance:
    """It needs at least one finished run."""
    runs, turns = len(records), sum(len(record.leaders) for record in records)
    factions = trial.plan.factions
    wins = {one.name: sum(record.winners == (seat,) for record in records) for seat, one in enumerate(factions)}
    early_turn = max(1, trial.turn_limit // 3)
    early = _leaders_won(records, early_turn)
    changes = [len(_lead_changes(record)) for record in records]
    style_wins = sum(record.winners == (trial.styled_seat(record.run),) for record in records)
    return Balance(
        runs=runs,
        wins=wins,
        draws=runs - sum(wins.values()),
        win_chances={name: Chance.of(count, runs) for name, count in wins.items()},
        early_turn=early_turn,
        early_leaders=len(early),
        early_leader_wins=sum(early),
        early_leader_chance=Chance.of(sum(early), len(early)) if early else None,
        lead_changes=dict(sorted(Counter(changes).items())),
        lead_changes_a_campaign=fmean(changes),
        space_battles_a_turn=sum(sum(record.space_battles) for record in records) / turns,
        ground_battles_a_turn=sum(sum(record.ground_battles) for record in records) / turns,
        turns_a_campaign=turns / runs,
        endings=dict(sorted(Counter(record.ending for record in records).items())),
        by_turn=tuple(_turn_figures(records, turn) for turn in range(1, max(len(one.leaders) for one in records) + 1)),
        style=trial.style,
        style_wins=style_wins if trial.style else None,
        style_chance=Chance.of(style_wins, runs) if trial.style else None,
    )


def _leaders_won(records: Sequence[Record], turn: int) -> list[bool]:
    """For each run with one leader after that turn, or at its end if that came sooner, whether that leader won."""
    leaders = ((record.leaders[:turn][-1], record) for record in records)
    return [record.winners == (leader,) for leader, record in leaders if leader is not None]


def _lead_changes(record: Record) -> list[int]:
    """The turns in which the lead passed from one faction to another. A tie passes it to nobody."""
    led = [(turn, seat) for turn, seat in enumerate(record.leaders, 1) if seat is not None]
    return [turn for (_, before), (turn, seat) in pairwise(led) if seat != before]


def _turn_figures(records: Sequence[Record], turn: int) -> TurnFigures:
    playing = [record for record in records if len(record.leaders) >= turn]
    won = _leaders_won(records, turn)
    return TurnFigures(
        turn=turn,
        runs=len(playing),
        space_battles=fmean(record.space_battles[turn - 1] for record in playing),
        ground_battles=fmean(record.ground_battles[turn - 1] for record in playing),
        lead_changes=fmean(turn in _lead_changes(record) for record in playing),
        leader_wins=fmean(won) if won else None,
    )
