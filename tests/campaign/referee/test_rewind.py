import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaign.services import jobs, views
from campaign.services.accounts import invitations
from campaign.services.battles import battles, result_reports
from campaign.services.errors import StaleError
from campaign.services.play import commitments, orders
from campaign.services.referee import rehearsals
from campaign.services.referee.rewind import journal, rewind
from campaign.services.resolution import resolution
from campaign.strategy.orders import Move
from campaign.strategy.world import digest
from spacebattle.results.result import BattleResult
from tabletop.errors import InputError
from tests.cast import small_world


def test_a_rewind_restores_the_world_and_its_orders_on_a_new_timeline(cast, run_jobs):
    start = digest(cast.world())
    move = cast.order(cast.player, Move(fleet=cast.fleet("Spear").id, to="border")).order
    for _ in range(2):
        cast.resolve()
        run_jobs()
    rewind(cast.access(cast.referee), 1, "A misread rule.", timeline=1)

    access = cast.access(cast.player)
    assert (digest(cast.world()), access.campaign.turn, access.campaign.takes_orders) == (start, 1, True)
    assert [saved.order for saved in orders.orders_of(access)] == [move]
    assert views.events_of(access) == []
    assert "A misread rule." in access.campaign.announcements.first().text
    assert [entry.undone for entry in journal(cast.access(cast.referee))] == [False, True, True, True, True, False]
    with pytest.raises(StaleError):
        orders.save_order(access, move, turn=1, timeline=1)
    with pytest.raises(StaleError):
        rewind(cast.access(cast.referee), 1, "A misread rule.", timeline=1)


def test_c17_a_rewind_replaces_only_the_seeds_that_were_revealed(cast, run_jobs):
    cast.resolve()
    run_jobs()
    first, second = commitments.commitments(cast.campaign)
    rewind(cast.access(cast.referee), 1, "Again.")
    old, new, kept = commitments.commitments(cast.campaign)
    assert (old.hash, old.replaced, kept) == (first.hash, True, second)
    assert (new.turn, new.seed) == (1, None)
    assert new.hash != first.hash
    assert "new dice" in cast.campaign.announcements.first().text


def test_a_job_under_way_when_the_campaign_is_rewound_stores_nothing(cast, monkeypatch):
    real = resolution.resolve_orders

    def rewound_meanwhile(*arguments, **options):
        rewind(cast.access(cast.referee), 1, "Too soon.")
        return real(*arguments, **options)

    monkeypatch.setattr(resolution, "resolve_orders", rewound_meanwhile)
    cast.resolve()
    assert jobs.run_next().status == "cancelled"
    assert (cast.refresh().phase, cast.world().phase) == ("orders", "orders")


def test_a_rewind_reopens_a_battle_that_was_open_then(make_cast, run_jobs):
    cast = make_cast(space_mode="table", waits_for_battles=False)
    cast.invade()
    for _ in range(2):
        cast.resolve()
        run_jobs()
    fought = cast.open_battle()
    result_reports.settle_result(cast.at(fought, cast.referee), BattleResult(winner="Red"))

    rewind(cast.access(cast.referee), 2, "The wrong side was entered.")
    reopened = cast.open_battle()
    assert (reopened.key, reopened.status) == (fought.key, "open")
    with pytest.raises(Http404):
        cast.at(fought, cast.player)


def test_a_rewind_needs_a_referee_a_reason_and_a_turn(cast):
    with pytest.raises(PermissionDenied):
        rewind(cast.access(cast.player), 1, "I lost.")
    with pytest.raises(InputError, match="reason"):
        rewind(cast.access(cast.referee), 1, " ")
    with pytest.raises(InputError, match="from 1 to 1"):
        rewind(cast.access(cast.referee), 2, "Forward.")


def test_c17_a_rehearsal_is_announced_changes_nothing_and_does_not_reroll(make_cast, run_jobs):
    cast = make_cast(ground_mode="engine")
    cast.invade()
    start = digest(cast.world())
    rehearsals.rehearse(cast.access(cast.referee), turn=1)
    run_jobs()
    rehearsed = rehearsals.latest_rehearsal(cast.access(cast.referee))
    assert (digest(cast.world()), cast.campaign.battles.count(), rehearsed.is_current) == (start, 0, True)
    assert "rehearsed turn 1" in cast.campaign.announcements.first().text

    cast.resolve()
    run_jobs()
    assert digest(cast.world()) == digest(rehearsed.world)
    assert views.events_of(cast.access(cast.enemy)) == rehearsed.events_for("blue")


def test_a_rehearsal_goes_out_of_date_when_orders_change(cast, run_jobs):
    rehearsals.rehearse(cast.access(cast.referee), turn=1)
    run_jobs()
    cast.invade()
    assert not rehearsals.latest_rehearsal(cast.access(cast.referee)).is_current
    with pytest.raises(PermissionDenied):
        rehearsals.latest_rehearsal(cast.access(cast.player))


def test_c17_after_the_end_a_rewind_draws_dice_that_no_export_foretells(make_cast, run_jobs):
    hashes = set()
    for _ in range(2):
        cast = make_cast(small_world(turn_limit=1))
        cast.resolve()
        run_jobs()
        rewind(cast.access(cast.referee), 1, "One more turn.")
        hashes.add(commitments.commitments(cast.campaign)[-1].hash)
    assert len(hashes) == 2


def test_a_rewind_keeps_an_open_battle_with_its_stand_in_and_its_entered_result(make_cast, run_jobs):
    cast = make_cast(space_mode="table", waits_for_battles=False)
    cast.invade()
    for _ in range(2):
        cast.resolve()
        run_jobs()
    battle = cast.open_battle()
    battles.set_stand_in(cast.at(battle, cast.player), cast.outsider)
    report = result_reports.report_result(cast.at(battle, cast.enemy), BattleResult(winner="Red"))

    rewind(cast.access(cast.referee), 2, "An order was misread.")
    result_reports.confirm_result(cast.at(battle, cast.outsider), report.id)
    assert cast.open_battle().kind == "ground"


def test_a_rewind_past_a_battle_refuses_all_that_hung_on_it(make_cast, run_jobs):
    cast = make_cast(space_mode="table")
    cast.invade()
    cast.resolve()
    run_jobs()
    battle = cast.open_battle()
    attacker, defender = cast.at(battle, cast.player), cast.at(battle, cast.enemy)
    link = invitations.invite_stand_in(attacker)[1]
    report = result_reports.report_result(attacker, BattleResult(winner="Red"))

    rewind(cast.access(cast.referee), 1, "Too soon.")
    cast.resolve()
    run_jobs()
    with pytest.raises(StaleError, match="undone"):
        result_reports.confirm_result(defender, report.id)
    with pytest.raises(StaleError, match="withdrawn"):
        invitations.accept(cast.outsider, link.split("/")[-2])
    assert result_reports.standing_report(cast.open_battle()) is None
