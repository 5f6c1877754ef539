"""The engine's speed with standard captains, set against a bare battle loop timed in the same run."""

import time
from collections.abc import Callable, Iterator
from itertools import count
from random import Random

from campaign.cli.benchmarks import Figure, scaled
from campaign.cli.benchmarks._bare_loop import bare_battle
from campaign.cli.benchmarks._matches import line_battle
from spacebattle.battle import Battle
from spacebattle.forecast import forecast
from spacebattle.ruleset import DEFAULT_EDITION
from spacebattle.setup import BattleSetup

_ROUNDS = 10
"""The contestants take turns, so that a change in the machine's load falls on all of them alike."""


class _Stopwatch:
    """Processor time for each ship-turn of a function that fights one battle and counts its ship-turns."""

    def __init__(self, fight: Callable[[], int], battles_a_round: int) -> None:
        self._fight, self._battles_a_round = fight, battles_a_round
        self._seconds, self._ship_turns = 0.0, 0

    def run_round(self) -> None:
        started = time.process_time()
        self._ship_turns += sum(self._fight() for _ in range(self._battles_a_round))
        self._seconds += time.process_time() - started

    @property
    def microseconds(self) -> float:
        return 1e6 * max(self._seconds, time.get_clock_info("process_time").resolution) / self._ship_turns


def measure(effort: float) -> Iterator[Figure]:
    dice = Random(1)
    bare = _Stopwatch(lambda: bare_battle(dice), scaled(300, effort))
    line = _Stopwatch(_engine(line_battle("ft2")), scaled(50, effort))
    tenfold = _Stopwatch(_engine(line_battle("ft2", lines=(10, 10))), scaled(3, effort))
    for _ in range(_ROUNDS):
        for stopwatch in (bare, line, tenfold):
            stopwatch.run_round()
    yield Figure(name="Bare loop, a ship-turn", value=bare.microseconds, unit="µs", method="processor time")
    yield Figure(
        name="Engine with standard captains, a ship-turn",
        value=line.microseconds,
        unit="µs",
        method="the line scenario under FT2, set-up and cold caches included",
    )
    yield Figure(name="Engine against the bare loop", value=line.microseconds / bare.microseconds, unit="x", at_most=15)
    yield Figure(
        name="Ten times the ships, a ship-turn", value=tenfold.microseconds / line.microseconds, unit="x", at_most=3
    )
    yield _two_workers(scaled(1000, effort))


def _engine(setup: BattleSetup) -> Callable[[], int]:
    seeds = count()

    def fight() -> int:
        battle = Battle(setup, next(seeds))
        battle.play()
        return battle.ship_turns

    return fight


def _two_workers(runs: int) -> Figure:
    setup, seconds = line_battle(DEFAULT_EDITION), []
    for workers in (1, 2):
        started = time.perf_counter()
        forecast(setup, runs, workers=workers)
        seconds.append(time.perf_counter() - started)
    return Figure(
        name="Forecast on two workers against one",
        value=seconds[0] / seconds[1],
        unit="x",
        at_least=1.6,
        method=f"wall time of {runs} runs; it needs two idle cores",
    )
