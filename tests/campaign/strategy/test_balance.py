import pytest
from msgspec.structs import replace

from campaign.strategy.balance import Record, Trial, begin_run, play_turn, tally
from campaign.strategy.balance.quick_space import quick_space_result
from campaign.strategy.balance.verdicts import verdicts
from campaign.strategy.bots.styles import STYLES
from campaign.strategy.events import OrderFailed
from campaign.strategy.presets import new_plan
from campaign.strategy.state.invariants import world_problems
from spacebattle.results.checks import check_result
from spacebattle.scenarios import scenario_setup

PLAN = new_plan("Trial", "skirmish", seed=1)
TRIAL = Trial(plan=replace(PLAN, rules=replace(PLAN.rules, turn_limit=6)), seed=1, quick=True)
OWN_DESIGNS = {
    "swarm": {"Mite"},
    "gunboats": {"Gunboat 6"},
    "turtle": {"Pillbox"},
    "fighters": {"Hangar"},
    "troops": {"Barge"},
}


def record(run, leaders, *winners):
    battles = (1,) * len(leaders)
    return Record(
        run=run, leaders=leaders, space_battles=battles, ground_battles=battles, winners=winners, ending="turn-limit"
    )


def test_a_tie_is_no_lead_and_a_shared_victory_is_no_win():
    records = [
        record(0, (0, 0, None, 0, 1, 1), 1),
        record(1, (None, 1, 1, 1, 1, 1), 1),
        record(2, (0, None, 1, 0, 0, None), 0, 1),
        record(3, (0,), 0),
    ]
    found = tally(replace(TRIAL, style="idle"), records)
    assert (found.wins, found.draws, found.style_wins) == ({"Empire": 1, "Alliance": 2}, 1, 1)
    assert (found.early_turn, found.early_leaders, found.early_leader_wins) == (2, 3, 2)
    assert (found.lead_changes, found.space_battles_a_turn) == ({0: 2, 1: 1, 2: 1}, 1)
    assert [turn.runs for turn in found.by_turn] == [4, 3, 3, 3, 3, 3]


@pytest.mark.parametrize(("wins", "words"), [(26, "No seat won more"), (27, "Empire has the advantage")])
def test_a_seat_is_called_unfair_only_beyond_luck(wins, words):
    said = verdicts(tally(TRIAL, [record(run, (0, 0), int(run >= wins)) for run in range(40)]))
    assert words in said.seats
    assert f"won {wins} of 40, so the war stays open" in said.lead


@pytest.mark.parametrize("style", STYLES)
def test_a_style_gives_only_legal_orders_and_pushes_its_idea(style):
    trial, failed = replace(TRIAL, style=style), []
    run = first = begin_run(trial, 1)
    built = set()
    for _ in range(4):
        run, events = play_turn(trial, run)
        failed += [event for event in events if isinstance(event, OrderFailed) and event.faction == "alliance"]
        built |= {hull.design.name for place, hull in run.world.hulls() if place.faction == "alliance"}
    assert (failed, world_problems(run.world)) == ([], [])
    assert OWN_DESIGNS.get(style, set()) <= built
    systems = [{one.system for one in at.world.fleets.values() if one.faction == "alliance"} for at in (first, run)]
    assert style != "idle" or systems[1] <= systems[0]


def test_the_stand_in_gives_results_that_could_be_and_favours_the_stronger():
    even = scenario_setup("line")
    strong, weak = even.sides
    kept = weak.ships[-1:]
    uneven = replace(even, sides=(strong, replace(weak, ships=kept, squadrons=())))
    winners = []
    for setup in (even, uneven):
        results = [quick_space_result(setup, str(seed)) for seed in range(20)]
        for result in results:
            check_result(setup, result)
        winners.append({result.winner for result in results} - {None})
    assert winners == [{strong.name, weak.name}, {strong.name}]
