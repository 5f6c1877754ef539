"""A forecast's counts as the figures and shapes of its page. Lengths are percentages of a plot's width or height."""

from collections import Counter
from dataclasses import dataclass

from campaign.strategy.forecasts.matchups import Matchup
from campaign.strategy.forecasts.questions import ForecastTally
from groundbridge.troops.survival import TroopSurvival
from spacebattle.forecast import Chance, Histogram, ShipLosses, SideLosses, mean
from spacebattle.setup import Side

_TENTHS = range(11)
_COLUMN_WIDTH = 100 / len(_TENTHS)
_FLOOR, _TALLEST = 84.0, 70.0
"""Where a histogram's columns stand, and the height of the tallest; the rest is room for labels."""
_LONGEST_WORKING = 15


@dataclass(frozen=True)
class ChanceBar:
    label: str
    tone: str
    count: int
    percent: float
    low: float
    high: float

    @property
    def rounded(self) -> str:
        """A whole percentage, which is 0 or 100 only if that is so."""
        return "<1" if 0 < self.percent < 1 else ">99" if 99 < self.percent < 100 else f"{self.percent:.0f}"


@dataclass(frozen=True)
class Average:
    """A mean over the runs, with the counts behind it."""

    label: str
    out_of: int
    value: float
    total: int
    rows: list[tuple[str, int]]


@dataclass(frozen=True)
class Column:
    share: int
    percent: float
    x: float
    middle: float
    top: float
    height: float


@dataclass(frozen=True)
class Segment:
    fate: str
    count: int
    x: float
    width: float


@dataclass(frozen=True)
class ShipBar:
    name: str
    lost: float
    times_lost: int
    boxes_lost: float
    segments: list[Segment]
    times_present: int


@dataclass(frozen=True)
class LoadRow:
    name: str
    aboard: int
    with_ship: float
    hull_hits: float
    boarding: float
    landing: float
    left: float


@dataclass(frozen=True)
class TroopPlot:
    average: Average
    columns: list[Column]
    loads: list[LoadRow]


@dataclass(frozen=True)
class SidePlot:
    name: str
    tone: str
    is_reinforced: bool
    averages: list[Average]
    mass_columns: list[Column]
    ships: list[ShipBar]
    troops: TroopPlot | None


def chance_bars(matchup: Matchup, tally: ForecastTally) -> list[ChanceBar]:
    battles, (first, second) = tally.battles, matchup.setup.sides
    outcomes = [
        (f"Won by {first.name}", "first", battles.wins[first.name]),
        ("Drawn", "draw", battles.draws),
        (f"Won by {second.name}", "second", battles.wins[second.name]),
    ]
    return [_chance_bar(label, tone, count, battles.runs) for label, tone, count in outcomes]


def side_plots(matchup: Matchup, tally: ForecastTally) -> list[SidePlot]:
    troops = {survival.side: survival for survival in tally.troops}
    return [
        _side_plot(side, tone, losses, troops.get(side.name), tally.battles.runs)
        for side, tone, losses in zip(matchup.setup.sides, ("first", "second"), tally.battles.sides, strict=True)
    ]


def average(label: str, counts: Histogram, out_of: int) -> Average:
    """Many different values are listed in ranges."""
    values = sorted(counts)
    step = -(-len(values) // _LONGEST_WORKING)
    groups = [values[start : start + step] for start in range(0, len(values), step)]
    rows = [(_span(group), sum(counts[value] for value in group)) for group in groups]
    return Average(label, out_of, mean(counts), sum(value * runs for value, runs in counts.items()), rows)


def _span(values: list[int]) -> str:
    return f"{values[0]:,}" if len(values) == 1 else f"{values[0]:,} to {values[-1]:,}"


def _chance_bar(label: str, tone: str, count: int, runs: int) -> ChanceBar:
    chance = Chance.of(count, runs)
    return ChanceBar(label, tone, count, 100 * count / runs, 100 * chance.low, 100 * chance.high)


def _side_plot(side: Side, tone: str, losses: SideLosses, troops: TroopSurvival | None, runs: int) -> SidePlot:
    mass = sum(ship.design.mass for ship in side.ships)
    averages = [
        average("Ships lost", losses.ships_lost, len(side.ships)),
        average("MASS lost", losses.mass_lost, mass),
        average("Fighters lost", losses.fighters_lost, sum(squadron.fighters for squadron in side.squadrons)),
    ]
    return SidePlot(
        name=side.name,
        tone=tone,
        is_reinforced=bool(losses.reinforcements),
        averages=[one for one in averages if one.out_of],
        mass_columns=_columns(losses.mass_lost, mass) if len(side.ships) > 1 and mass else [],
        ships=[_ship_bar(ship) for ship in losses.ships + losses.reinforcements],
        troops=_troop_plot(side, troops, runs) if troops and troops.aboard else None,
    )


def _columns(counts: Histogram, whole: int) -> list[Column]:
    """How often each share of `whole` came up, to the nearest tenth."""
    by_tenth = Counter[int]()
    for value, runs in counts.items():
        by_tenth[(20 * value + whole) // (2 * whole)] += runs
    columns = []
    for tenth in _TENTHS:
        height, left = _TALLEST * by_tenth[tenth] / max(by_tenth.values()), tenth * _COLUMN_WIDTH
        percent = 100 * by_tenth[tenth] / by_tenth.total()
        columns.append(Column(10 * tenth, percent, left + 0.5, left + _COLUMN_WIDTH / 2, _FLOOR - height, height))
    return columns


def _ship_bar(ship: ShipLosses) -> ShipBar:
    runs, unharmed = ship.times_present, ship.boxes_lost.get(0, 0)
    fates = [
        ("destroyed", ship.fates.get("destroyed", 0)),
        ("captured", ship.fates.get("captured", 0)),
        ("damaged", runs - ship.times_lost - unharmed),
        ("unharmed", unharmed),
    ]
    segments, drawn = [], 0
    for fate, count in fates:
        if count:
            segments.append(Segment(fate, count, 100 * drawn / runs, 100 * count / runs))
            drawn += count
    return ShipBar(ship.name, 100 * ship.times_lost / runs, ship.times_lost, mean(ship.boxes_lost), segments, runs)


def _troop_plot(side: Side, troops: TroopSurvival, runs: int) -> TroopPlot:
    names = {ship.id: ship.name for ship in side.ships}
    loads = [
        LoadRow(
            name=names[load.ship],
            aboard=load.aboard,
            with_ship=load.with_ship / runs,
            hull_hits=load.hull_hits / runs,
            boarding=load.boarding / runs,
            landing=load.landing / runs,
            left=load.aboard - load.lost / runs,
        )
        for load in troops.loads
    ]
    surviving = average("Troops surviving", troops.surviving, troops.aboard)
    return TroopPlot(surviving, _columns(troops.surviving, troops.aboard), loads)
