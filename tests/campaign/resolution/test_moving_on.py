"""A battle that the referee has moved on from holds up no later turn but the last (C15), whatever befalls it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.services.access import access_to
from campaign.services.battles import result_reports
from campaign.services.history.exports import export_campaign
from campaign.services.history.imports import import_campaign
from campaign.services.play import turns
from campaign.services.referee.desk import desk
from campaign.services.referee.rewind import rewind
from campaign.services.resolution import clock
from groundbridge.result import GroundResult
from spacebattle.results.result import BattleResult
from tests.cast import small_world


@pytest.fixture
def moved_on(make_cast, run_jobs):
    """Turn 2 of 3 takes orders, and the space battle of turn 1 is still to be played."""
    cast = make_cast(small_world(turn_limit=3), space_mode="table", turn_days=7, overdue_days=0)
    cast.invade()
    cast.resolve()
    run_jobs()
    turns.close_now(cast.access(cast.referee), turn=1)
    run_jobs()
    return cast


def settle(cast, result):
    result_reports.settle_result(cast.at(cast.open_battle(), cast.referee), result)


def test_c15_a_battle_that_a_rewind_reopens_is_still_not_waited_for(moved_on, run_jobs):
    cast = moved_on
    cast.resolve()
    run_jobs()
    settle(cast, BattleResult(winner="Red"))
    rewind(cast.access(cast.referee), 2, "The wrong result.")
    cast.resolve()
    run_jobs()
    assert (cast.refresh().turn, cast.open_battle().kind) == (3, "space")


def test_c15_a_rewind_to_its_own_turn_waits_for_it_again(moved_on, run_jobs):
    cast = moved_on
    rewind(cast.access(cast.referee), 1, "Once more.")
    cast.resolve()
    run_jobs()
    assert (cast.refresh().turn, cast.campaign.phase) == (1, "battles")


def test_c15_an_imported_campaign_does_not_wait_for_it(moved_on, run_jobs):
    cast = moved_on
    copy = import_campaign(cast.outsider, export_campaign(cast.access(cast.referee)))
    turns.resolve_now(access_to(cast.outsider, copy.slug), turn=2)
    run_jobs()
    copy.refresh_from_db()
    assert (copy.turn, copy.battles.unsettled().count()) == (3, 1)


def test_c15_deadlines_pass_it_by_until_the_last_turn(moved_on, run_jobs, monkeypatch):
    cast = moved_on
    for _ in range(2):
        deadline = cast.refresh().deadline
        for now in (deadline - timedelta(seconds=1), deadline):
            monkeypatch.setattr(timezone, "now", lambda now=now: now)
            clock.tick()
            run_jobs()
    state = desk(cast.access(cast.referee))
    assert (state.status.turn, state.can_move_on, state.battles[0].holds_up_turn) == (3, False, True)

    settle(cast, BattleResult(winner="Red"))
    run_jobs()
    assert not cast.refresh().has_ended
    settle(cast, GroundResult(winner="attacker"))
    run_jobs()
    assert cast.refresh().has_ended
