import threading
from hashlib import sha256
from uuid import uuid4

import pytest
from django.db import connection

from campaign.models.history import Snapshot
from campaign.models.jobs import Job
from campaign.services import jobs, views
from campaign.services.campaigns import create_campaign
from campaign.services.errors import StaleError
from campaign.services.locks import locked
from campaign.services.play import commitments, orders, turns
from campaign.services.resolution import clock, resolution
from campaign.strategy.orders import Move, Rename
from tests.cast import small_world
from tests.sites import wait_until


def at_once(*actions):
    """Run each action in its own thread and connection, and return what each returned or raised."""
    outcomes, start = [None] * len(actions), threading.Barrier(len(actions))

    def perform(place, action):
        start.wait()
        try:
            outcomes[place] = action()
        except Exception as error:
            outcomes[place] = error
        finally:
            connection.close()

    threads = [threading.Thread(target=perform, args=numbered) for numbered in enumerate(actions)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return outcomes


def test_fault_saved_but_unconfirmed(cast, run_jobs):
    move = cast.order(cast.player, Move(fleet=cast.fleet("Spear").id, to="border"))
    cast.resolve()
    assert turns.turn_status(cast.refresh()).working
    run_jobs()

    assert (cast.refresh().turn, cast.campaign.phase, cast.fleet("Spear").system) == (2, "orders", "border")
    access = cast.access(cast.player)
    assert orders.orders_of(access) == []
    assert orders.orders_of(access, turn=1) == [move]
    assert views.view_of(access, turn=1).fleets[move.order.fleet].system == "home"
    assert not turns.turn_status(cast.campaign).working


def test_the_last_ready_resolves_the_turn(cast):
    for user in (cast.player, cast.ally, cast.enemy):
        assert cast.refresh().takes_orders
        turns.set_ready(cast.access(user), turn=1)
    assert cast.refresh().phase == "resolving"


def test_an_empty_seat_holds_the_turn_and_a_bot_plays_it(cast, run_jobs):
    cast.campaign.seats.filter(faction="blue").update(user=None)
    for user in (cast.player, cast.ally):
        turns.set_ready(cast.access(user), turn=1)
    assert cast.refresh().takes_orders

    cast.campaign.seats.filter(faction="blue").update(is_bot=True)
    turns.seats_changed(cast.campaign)
    run_jobs()
    assert cast.refresh().turn == 2
    assert orders.orders_of(cast.access(cast.referee), "blue", turn=1)


@pytest.mark.django_db(transaction=True)
def test_fault_turn_resolved_twice_by_deadline_last_ready_and_referee(cast):
    for user in (cast.player, cast.ally):
        turns.set_ready(cast.access(user), turn=1)
    cast.campaign.deadline = cast.campaign.created_at
    cast.campaign.save(update_fields=["deadline"])
    last, referee = cast.access(cast.enemy), cast.access(cast.referee)

    outcomes = at_once(clock.tick, lambda: turns.set_ready(last, turn=1), lambda: turns.resolve_now(referee, turn=1))
    assert all(outcome is None or isinstance(outcome, StaleError) for outcome in outcomes)
    job = Job.objects.get(kind="resolve-orders")
    assert sorted(at_once(lambda: jobs.run(job.id), lambda: jobs.run(job.id))) == [False, True]
    assert Snapshot.objects.filter(kind="orders").count() == 1


@pytest.mark.django_db(transaction=True)
def test_fault_write_during_resolution(cast):
    def rename(user, fleet):
        access, order = cast.access(user), Rename(target=cast.fleet(fleet).id, name=f"New {fleet}")
        return lambda: orders.save_order(access, order, turn=1)

    fleets = {"Spear": cast.player, "Shield": cast.ally, "Picket": cast.enemy}
    referee = cast.access(cast.referee)
    saves = [rename(user, fleet) for fleet, user in fleets.items()]
    outcomes = at_once(*saves, lambda: turns.resolve_now(referee, turn=1))
    while jobs.run_next():
        pass

    refused = [isinstance(outcome, StaleError) for outcome in outcomes]
    expected = {fleet if was_refused else f"New {fleet}" for fleet, was_refused in zip(fleets, refused, strict=False)}
    assert {fleet.name for fleet in cast.world().fleets.values()} == expected


def test_a_turn_that_fails_shows_why_and_blocks_no_other_campaign(cast, monkeypatch):
    other = create_campaign(cast.referee, "Other", small_world(upkeep_percent=3))
    real = resolution.resolve_orders

    def faulty(world, *arguments, **options):
        return real(world, *arguments, **options) if world.rules.upkeep_percent == 3 else 1 / 0

    monkeypatch.setattr(resolution, "resolve_orders", faulty)
    cast.resolve()
    turns.close_orders(other)
    while jobs.run_next():
        Job.objects.update(not_before=other.created_at)

    other.refresh_from_db()
    assert other.turn == 2
    assert turns.turn_status(cast.refresh()).stalled
    (failed,) = jobs.failed_jobs(cast.campaign)
    assert failed.error == "ZeroDivisionError: division by zero"

    monkeypatch.undo()
    jobs.retry(failed)
    while jobs.run_next():
        pass
    assert cast.refresh().turn == 2


def test_c17_a_seed_is_committed_before_orders_and_revealed_after_the_turn(cast, run_jobs):
    (before,) = commitments.commitments(cast.campaign)
    assert before.seed is None
    cast.resolve()
    run_jobs()
    first, second = commitments.commitments(cast.campaign)
    assert sha256(first.seed.encode()).hexdigest() == before.hash
    assert second.seed is None


def test_fault_retried_set_up_of_a_campaign(cast):
    token = uuid4()
    first, second = (create_campaign(cast.referee, "Test campaign", small_world(), token=token) for _ in range(2))
    assert first == second
    assert first.slug == "test-campaign-2"


def test_each_faction_reads_only_its_own_events(cast, run_jobs):
    cast.order(cast.player, Move(fleet=cast.fleet("Spear").id, to="haven"))
    cast.resolve()
    run_jobs()
    assert "Spear" in repr(views.events_of(cast.access(cast.player), turn=1))
    assert "Spear" in repr(views.events_of(cast.access(cast.referee)))
    assert "Spear" not in repr(views.events_of(cast.access(cast.enemy)) + views.public_events(cast.campaign))


@pytest.mark.parametrize("lost", ["resolve-orders", "engine-battle", "close-turn"])
def test_the_clock_restarts_a_turn_whose_job_was_lost(make_cast, run_jobs, lost):
    cast = make_cast(ground_mode="engine")
    cast.invade()
    cast.resolve()
    while not Job.objects.filter(kind=lost).exists():
        jobs.run_next()
    jobs.cancel(Job.objects.all())
    clock.tick()
    run_jobs()
    assert cast.refresh().turn == 2


def test_the_clock_restarts_nothing_that_waits_for_people(make_cast, run_jobs):
    at_a_table, stalled = make_cast(space_mode="table"), make_cast()
    at_a_table.invade()
    at_a_table.resolve()
    run_jobs()
    stalled.resolve()
    stalled.campaign.jobs.update(status="failed")
    clock.tick()
    assert jobs.run_next() is None


@pytest.mark.django_db(transaction=True)
def test_a_job_finishing_and_a_request_that_enqueues_it_again_do_not_deadlock(cast):
    if connection.vendor == "sqlite":
        pytest.skip("SQLite has one lock for everything")
    job = jobs.enqueue("mail", key="shared", campaign=cast.campaign)
    claim, is_held = jobs._claim(job.id), threading.Event()

    def finish():
        is_held.wait()
        with claim.finishing(), locked(cast.access(cast.referee).campaign):
            pass

    def enqueue_again():
        with locked(cast.campaign):
            is_held.set()
            wait_until(another_connection_waits, "the job to wait")
            jobs.enqueue("mail", key="shared", campaign=cast.campaign)

    assert at_once(finish, enqueue_again) == [None, None]


def another_connection_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


def test_c14_the_turns_progress_does_not_tell_that_a_battle_is_being_fought(make_cast, run_jobs):
    def progress_once_the_fleets_have_moved(cast):
        cast.resolve()
        jobs.run_next()
        status, battles = turns.turn_status(cast.refresh()), cast.campaign.battles.count()
        run_jobs()
        return status, battles

    at_peace, no_battles = progress_once_the_fleets_have_moved(make_cast())
    fighting = make_cast()
    fighting.invade()
    at_war, battles = progress_once_the_fleets_have_moved(fighting)
    assert (no_battles, battles, at_war.working) == (0, 1, True)
    assert at_war == at_peace
