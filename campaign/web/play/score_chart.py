"""The standings over time, laid out for an SVG line chart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil

from campaign.services.history.reports import TurnScores
from campaign.strategy.view import PublicFaction
from campaign.web.frame.emblems import emblem_path

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 600, 16, 270
_MOST_SCORE_TICKS = 6
_MOST_TURN_LABELS = 12


@dataclass(frozen=True)
class ScoreLine:
    faction: PublicFaction
    points: str
    end: str
    emblem: str


@dataclass(frozen=True)
class ScoreChart:
    lines: list[ScoreLine]
    score_ticks: list[tuple[int, int]]
    turn_ticks: list[tuple[int, int]]


def draw_scores(history: Sequence[TurnScores], factions: Mapping[str, PublicFaction]) -> ScoreChart:
    last_turn = history[-1].turn
    highest = max(1, *(score for turn in history for score in turn.scores.values()))
    round_steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(step for step in round_steps if step * _MOST_SCORE_TICKS >= highest)
    top = ceil(highest / step) * step

    def across(turn: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * turn // last_turn

    def down(score: int) -> int:
        return _BOTTOM - (_BOTTOM - _TOP) * max(score, 0) // top

    lines = []
    for faction in factions.values():
        scores = [(0, 0), *((closing.turn, closing.scores.get(faction.id, 0)) for closing in history)]
        points = [f"{across(turn)},{down(score)}" for turn, score in scores]
        lines.append(ScoreLine(faction, " ".join(points), points[-1], emblem_path(faction.emblem)))
    return ScoreChart(
        lines,
        [(score, down(score)) for score in range(0, top + 1, step)],
        [(turn, across(turn)) for turn in range(1, last_turn + 1, ceil(last_turn / _MOST_TURN_LABELS))],
    )
