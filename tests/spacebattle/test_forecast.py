import msgspec
import pytest

from spacebattle import InputError
from spacebattle.forecast import MAX_RUNS, Chance, Forecast, forecast, mean, merge, run_chunk, split_runs
from spacebattle.scenarios import scenario_setup

LINE = scenario_setup("line")


@pytest.fixture(scope="module")
def odds():
    return forecast(LINE, 12, seed=3)


def test_chunks_merge_to_one_answer_in_any_order(odds):
    chunks = [run_chunk(LINE, 3, chunk) for chunk in split_runs(12, 5)]
    stored = [msgspec.json.decode(msgspec.json.encode(chunk), type=Forecast) for chunk in chunks]

    assert [chunk.runs for chunk in chunks] == [5, 5, 2]
    assert msgspec.json.encode(merge(reversed(stored))) == msgspec.json.encode(odds)


def test_the_answer_does_not_depend_on_the_workers(odds):
    done = []

    assert forecast(LINE, 12, seed=3, workers=2, on_progress=done.append) == odds
    assert done == list(range(1, 13))


def test_a_caller_can_see_each_result():
    results = []

    chunk = run_chunk(LINE, 3, range(4), on_result=results.append)

    assert len(results) == 4
    assert sum(result.winner == "Blue" for result in results) == chunk.wins["Blue"]


def test_another_seed_fights_other_battles(odds):
    assert forecast(LINE, 12, seed=4) != odds


def test_every_run_is_counted_once(odds):
    assert sum(odds.wins.values()) + odds.draws == sum(odds.turns.values()) == sum(odds.reasons.values()) == 12
    assert 2 * 12 * mean(odds.turns) < odds.ship_turns < 12 * 12 * mean(odds.turns)
    assert {name: sum(ways.values()) for name, ways in odds.ways_won.items()} == odds.wins
    for side in odds.sides:
        assert sum(side.mass_lost.values()) == 12
        assert sum(ship.times_lost for ship in side.ships) == pytest.approx(12 * mean(side.ships_lost))
        assert all(ship.times_lost + sum(ship.boxes_lost.values()) == 12 for ship in side.ships)


@pytest.mark.parametrize(
    ("wins", "runs", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (9, 9, 0.7009, 1)]
)
def test_the_interval_is_wilsons(wins, runs, low, high):
    chance = Chance.of(wins, runs)

    assert (chance.low, chance.estimate, chance.high) == pytest.approx((low, wins / runs, high), abs=1e-4)


@pytest.mark.parametrize(("runs", "workers", "place"), [(0, 1, "runs"), (MAX_RUNS + 1, 1, "runs"), (5, 0, "workers")])
def test_a_forecast_past_its_limits_is_refused(runs, workers, place):
    with pytest.raises(InputError, match=f"{place}: must be from 1 to"):
        forecast(LINE, runs, workers=workers)


def test_a_forecast_is_sure_enough_only_at_fixed_counts_and_once_every_interval_is_narrow(odds):
    def is_sure(first, second, draws=0):
        wins = dict(zip(odds.wins, (first, second), strict=True))
        return msgspec.structs.replace(odds, runs=first + second + draws, wins=wins, draws=draws).is_sure_enough(200)

    assert is_sure(40, 0) and is_sure(90, 10) and is_sure(100, 100)
    assert not any([is_sure(20, 0), is_sure(41, 0), is_sure(36, 4), is_sure(90, 90), is_sure(30, 0, 10)])
