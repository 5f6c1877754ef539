from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils import timezone
from msgspec.structs import replace

from campaign.services import views
from campaign.services.access import visible_battles
from campaign.services.battles import battles, replays, result_reports
from campaign.services.campaigns import RunningOptions, configure
from campaign.services.errors import StaleError
from campaign.services.play import commitments, turns
from campaign.services.resolution import clock
from campaign.strategy.setup import building
from campaign.strategy.world import digest
from groundbridge.result import GroundResult
from spacebattle.results.result import BattleResult
from spacebattle.ships.designs import Fitting
from tabletop.errors import InputError
from tests.cast import CUTTER, small_world

ATTACKER_WINS = GroundResult(winner="attacker")


@pytest.fixture
def invaded(make_cast, run_jobs):
    def invade(world=None, **options):
        cast = make_cast(world, **options)
        cast.invade()
        cast.resolve()
        run_jobs()
        return cast

    return invade


@pytest.fixture
def landed(invaded, run_jobs):
    """The orbit is won at a table, and the ground battle is open."""

    def land(world=None, **options):
        cast = invaded(world, space_mode="table", **options)
        result_reports.settle_result(cast.at(cast.open_battle(), cast.referee), BattleResult(winner="Red"))
        run_jobs()
        return cast

    return land


def holder(cast):
    return cast.world().garrisons["target-port"].faction


def test_c11_a_confirmed_result_takes_the_zone_and_opens_the_next_turn(landed, run_jobs):
    cast = landed()
    battle = cast.open_battle()
    assert (battle.title, battle.sides, cast.refresh().phase) == (
        "Battle for Target Port, Target Prime",
        ["Red", "Blue"],
        "battles",
    )
    report = result_reports.report_result(cast.at(battle, cast.player), ATTACKER_WINS)
    assert result_reports.report_result(cast.at(battle, cast.player), ATTACKER_WINS) == report
    with pytest.raises(PermissionDenied):
        result_reports.confirm_result(cast.at(battle, cast.player), report.id)
    assert holder(cast) == "blue"

    result_reports.confirm_result(cast.at(battle, cast.enemy), report.id)
    with pytest.raises(StaleError):
        result_reports.confirm_result(cast.at(battle, cast.enemy), report.id)
    run_jobs()
    assert (holder(cast), cast.refresh().turn) == ("red", 2)


def test_a_disputed_result_waits_for_the_referee(landed):
    cast = landed()
    battle = cast.open_battle()
    report = result_reports.report_result(cast.at(battle, cast.player), ATTACKER_WINS)
    result_reports.dispute_result(cast.at(battle, cast.enemy), report.id, "We held the gate.")
    assert (cast.open_battle().status, holder(cast)) == ("disputed", "blue")
    with pytest.raises(PermissionDenied):
        result_reports.settle_result(cast.at(battle, cast.enemy), GroundResult(winner="defender"))

    result_reports.settle_result(cast.at(battle, cast.referee), GroundResult(winner="defender"))
    battle.refresh_from_db()
    assert (battle.status, battles.ground_result(battle).winner) == ("settled", "defender")


def test_a_result_that_was_replaced_cannot_be_confirmed_unread(landed):
    cast = landed()
    battle = cast.open_battle()
    read = result_reports.report_result(cast.at(battle, cast.player), GroundResult(winner="defender"))
    result_reports.report_result(cast.at(battle, cast.player), ATTACKER_WINS)
    with pytest.raises(StaleError, match="replaced"):
        result_reports.confirm_result(cast.at(battle, cast.enemy), read.id)


def test_an_impossible_result_is_refused_on_entry(invaded):
    cast = invaded(space_mode="table")
    access = cast.at(cast.open_battle(), cast.player)
    with pytest.raises(InputError, match="space battle"):
        result_reports.report_result(access, ATTACKER_WINS)
    with pytest.raises(InputError, match="1 to 6"):
        dice = {cast.fleet("Spear").ships[0].id: [7]}
        result_reports.report_result(access, BattleResult(winner="Red"), loss_dice=dice)
    assert result_reports.standing_report(access.battle) is None


def test_fault_result_routes_disagree_c8(invaded, run_jobs):
    by_engine, by_hand = invaded(), invaded(space_mode="table")
    result = battles.space_result(by_engine.campaign.battles.get(kind="space"))
    battle = by_hand.open_battle()
    report = result_reports.report_result(by_hand.at(battle, by_hand.enemy), result)
    result_reports.confirm_result(by_hand.at(battle, by_hand.player), report.id)
    run_jobs()
    assert digest(by_hand.world()) == digest(by_engine.world())


def test_a_battle_taken_from_the_engine_is_not_fought_by_it(invaded, run_jobs):
    cast = invaded(space_mode="table")
    referee = cast.at(cast.open_battle(), cast.referee)
    battles.settle_by_engine(referee)
    battles.set_mode(referee, "table")
    run_jobs()
    assert cast.open_battle().kind == "space"


def test_only_those_who_fight_a_battle_know_of_it(invaded):
    cast = invaded(space_mode="table")
    seen = {user.username: visible_battles(cast.access(user)).count() for user in (cast.referee, cast.enemy, cast.ally)}
    assert seen == {"referee": 1, "enemy": 1, "ally": 0}
    with pytest.raises(Http404):
        cast.at(cast.open_battle(), cast.ally)


def test_c15_a_stand_in_has_one_side_of_one_battle_and_nothing_else(landed):
    cast = landed()
    battle = cast.open_battle()
    with pytest.raises(InputError, match="other side"):
        battles.set_stand_in(cast.at(battle, cast.player), cast.enemy)
    battles.set_stand_in(cast.at(battle, cast.player), cast.outsider)

    access = cast.at(battle, cast.outsider)
    assert (access.can_see(0), access.can_see(1), access.member) == (True, False, None)
    with pytest.raises(Http404):
        cast.access(cast.outsider)
    with pytest.raises(Http404):
        cast.at(cast.campaign.battles.get(kind="space"), cast.outsider)


def test_c15_the_turn_moves_on_around_a_battle_and_keeps_its_seed_secret(landed, run_jobs):
    cast = landed()
    turns.close_now(cast.access(cast.referee), turn=1)
    run_jobs()
    assert (cast.refresh().turn, cast.open_battle().turn) == (2, 1)
    assert commitments.commitments(cast.campaign)[0].seed is None

    result_reports.settle_result(cast.at(cast.open_battle(), cast.referee), ATTACKER_WINS)
    assert "target-port" in cast.view(cast.player).garrisons
    cast.resolve()
    run_jobs()
    assert commitments.commitments(cast.campaign)[0].seed is not None


def test_c15_an_overdue_battle_goes_to_the_engine_but_not_before_game_night(landed, run_jobs, monkeypatch):
    cast = landed(overdue_days=7)
    battle, now = cast.open_battle(), timezone.now()
    battles.set_game_night(cast.at(battle, cast.enemy), now + timedelta(days=10))
    for days, status in [(6, "open"), (11, "open"), (12, "settled")]:
        monkeypatch.setattr(timezone, "now", lambda days=days: now + timedelta(days=days))
        clock.tick()
        run_jobs()
        battle.refresh_from_db()
        assert battle.status == status
    assert battles.ground_result(battle).source == "quick"


def test_c15_a_battle_that_the_engine_cannot_fight_is_given_no_date_for_it(invaded):
    world = small_world()
    oddity = replace(CUTTER, systems=(Fitting("graser", table_only=True),))
    building.add_fleet(world, "blue", "target", "Oddity", [oddity])
    cast = invaded(world, overdue_days=7)
    assert (cast.open_battle().mode, cast.open_battle().due_at) == ("table", None)

    configure(cast.access(cast.referee), RunningOptions(overdue_days=3))
    assert cast.open_battle().due_at is None


def test_fault_server_was_down_as_a_battle_fell_due(landed, run_jobs, monkeypatch):
    cast = landed(overdue_days=7)
    restarted = timezone.now() + timedelta(days=9)
    monkeypatch.setattr(timezone, "now", lambda: restarted)
    clock.tick()
    battle = cast.open_battle()
    assert battle.mode == "table"
    assert battle.due_at >= restarted + timedelta(hours=cast.campaign.grace_hours)

    monkeypatch.setattr(timezone, "now", lambda: battle.due_at)
    clock.tick()
    assert cast.open_battle().mode == "engine"


def test_fault_victory_too_early_c13(landed, run_jobs):
    cast = landed(small_world(turn_limit=1), waits_for_battles=False)
    assert cast.refresh().phase == "battles"
    with pytest.raises(InputError, match="last turn"):
        turns.close_now(cast.access(cast.referee), turn=1)

    result_reports.settle_result(cast.at(cast.open_battle(), cast.referee), ATTACKER_WINS)
    run_jobs()
    assert cast.refresh().has_ended
    assert "red" in cast.world().outcome.winners
    assert views.view_of(cast.access(cast.enemy), "red").viewer == "red"
    assert visible_battles(cast.access(cast.ally)).count() == 2
    assert all(commitment.seed for commitment in commitments.commitments(cast.campaign))


def test_each_side_gets_its_own_replay_of_an_engine_battle(invaded):
    cast = invaded()
    battle = cast.campaign.battles.get(kind="space")
    assert [replays.replay_of(cast.at(battle, user)).side for user in (cast.player, cast.enemy)] == ["Red", "Blue"]
    with pytest.raises(Http404):
        replays.replay_of(cast.at(battle, cast.enemy), battle.sides.index("Red"))


def test_c5_an_overrun_is_filed_as_a_battle_with_a_replay(make_cast, run_jobs):
    world = small_world()
    building.add_fleet(world, "blue", "border", "Lookout", [CUTTER])
    cast = make_cast(building.finish(world), space_mode="table")
    cast.invade()
    cast.resolve()
    run_jobs()
    overrun = cast.campaign.battles.get(system="border")
    assert (overrun.title, overrun.status) == ("Overrun at Border", "settled")
    assert replays.replay_of(cast.at(overrun, cast.enemy)).frames


def test_the_view_that_orders_were_written_from_is_kept_while_battles_are_open(invaded):
    cast = invaded(space_mode="table")
    spear, access = cast.fleet("Spear").id, cast.access(cast.player)
    assert views.view_at_orders(access).fleets[spear].system == "home"
    assert views.view_of(access).fleets[spear].system == "target"
