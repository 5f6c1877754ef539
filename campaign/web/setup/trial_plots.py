"""A trial's figures as the shapes of its page. Lengths are percentages of a plot's width or height."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from campaign.strategy.balance import Balance
from campaign.strategy.presets import CampaignPlan
from spacebattle.forecast import Chance

_NO_COLOUR = "#9aabc2"
_MOST_LABELS = 10
_LEFT, _FLOOR, _TALLEST = 11.0, 84.0, 76.0
"""The rest of a plot is room for its labels."""
_COLUMN_SHARE = 0.8


@dataclass(frozen=True)
class Bar:
    name: str
    colour: str
    wins: int
    percent: float
    low: float
    high: float


@dataclass(frozen=True)
class Column:
    at: int
    value: str
    is_labelled: bool
    x: float
    middle: float
    width: float
    top: float
    height: float


@dataclass(frozen=True)
class Chart:
    caption: str
    columns: list[Column]
    ticks: list[tuple[str, float]]


@dataclass(frozen=True)
class TrialPlots:
    fair_share: float
    seats: list[Bar]
    style: Bar | None
    lead: list[Chart]
    battles: list[Chart]


def plots(found: Balance, plan: CampaignPlan) -> TrialPlots:
    colours = {faction.name: faction.colour for faction in plan.factions}
    changes = {count: found.lead_changes.get(count, 0) for count in range(max(4, *found.lead_changes) + 1)}
    leaders = {one.turn: 100 * (one.leader_wins or 0) for one in found.by_turn}
    return TrialPlots(
        fair_share=100 / len(found.wins),
        seats=[_bar(name, colours.get(name, _NO_COLOUR), wins, found.runs) for name, wins in found.wins.items()],
        style=None if found.style_wins is None else _bar("The trick", _NO_COLOUR, found.style_wins, found.runs),
        lead=[
            _chart("Campaigns, by their number of lead changes", changes, ".0f"),
            _chart("How often each turn's leader won", leaders, ".0f", top=100, unit="%"),
        ],
        battles=[
            _chart("Space battles in each turn", {one.turn: one.space_battles for one in found.by_turn}, ".1f"),
            _chart("Ground battles in each turn", {one.turn: one.ground_battles for one in found.by_turn}, ".1f"),
        ],
    )


def _bar(name: str, colour: str, wins: int, runs: int) -> Bar:
    chance = Chance.of(wins, runs)
    return Bar(name, colour, wins, 100 * chance.estimate, 100 * chance.low, 100 * chance.high)


def _chart(caption: str, values: Mapping[int, float], digits: str, *, top: int = 0, unit: str = "") -> Chart:
    top = top or max(2, 2 * ceil(max(values.values()) / 2))
    step, every = (100 - _LEFT) / len(values), ceil(len(values) / _MOST_LABELS)
    columns = []
    for place, (at, value) in enumerate(values.items()):
        middle, width, height = _LEFT + (place + 0.5) * step, _COLUMN_SHARE * step, _TALLEST * value / top
        shown = f"{value:{digits}}{unit}"
        columns.append(Column(at, shown, at % every == 0, middle - width / 2, middle, width, _FLOOR - height, height))
    return Chart(caption, columns, [(f"{tick}{unit}", _FLOOR - _TALLEST * tick / top) for tick in (0, top // 2, top)])
