import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from campaign.apps import LISTENING_SERVICES
from campaign.models.jobs import Job
from campaign.models.users import User
from campaign.services import jobs
from tabletop.errors import InputError

pytestmark = pytest.mark.django_db


@jobs.job_kind("test-sign-up")
def sign_up(run):
    if run.payload.get("overtaken") and run.job.claims == 1:
        make_overdue()
        jobs.sweep()
        jobs.run(run.job.id)
    with run.finishing({"claim": run.job.claims}):
        User.objects.create(username=f"claim-{run.job.claims}")
        if cause := run.payload.get("crash"):
            raise RuntimeError(cause)
        if cause := run.payload.get("refuse"):
            raise InputError(cause)


def make_overdue():
    past = timezone.now() - timedelta(seconds=1)
    Job.objects.update(overdue_at=past, not_before=past)


def usernames():
    return list(User.objects.values_list("username", flat=True))


@pytest.fixture
def delivered(monkeypatch):
    ids = []
    monkeypatch.setattr(jobs, "_deliver", lambda job_id, kind: ids.append(job_id))
    return ids


def test_a_job_delivered_twice_is_done_once():
    job = jobs.enqueue("test-sign-up")
    assert [jobs.run(job.id), jobs.run(job.id)] == [True, False]
    assert usernames() == ["claim-1"]


def test_a_job_is_delivered_only_after_commit(delivered, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        job = jobs.enqueue("test-sign-up")
        assert delivered == []
    assert delivered == [job.id]


def test_one_key_is_one_job_until_it_is_done():
    first = jobs.enqueue("test-sign-up", key="once")
    assert jobs.enqueue("test-sign-up", key="once") == first
    jobs.run(first.id)
    assert jobs.enqueue("test-sign-up", key="once") != first


def test_a_worker_taken_for_dead_stores_nothing():
    job = jobs.enqueue("test-sign-up", {"overtaken": True})
    jobs.run(job.id)
    job.refresh_from_db()
    assert (job.status, job.result, usernames()) == ("done", {"claim": 2}, ["claim-2"])


def test_the_sweep_delivers_a_lost_message_again(delivered):
    job = jobs.enqueue("test-sign-up")
    jobs.sweep()
    assert delivered == []
    make_overdue()
    jobs.sweep()
    jobs.sweep()
    assert delivered == [job.id]


def test_a_job_waits_for_its_time():
    job = jobs.enqueue("test-sign-up", not_before=timezone.now() + timedelta(hours=1))
    assert not jobs.run(job.id)


def test_a_job_that_keeps_failing_gives_up_with_its_cause_and_stores_nothing():
    job = jobs.enqueue("test-sign-up", {"crash": "the disk is full"})
    while jobs.run(job.id):
        make_overdue()
    job.refresh_from_db()
    assert (job.status, job.failures, job.error) == ("failed", 4, "RuntimeError: the disk is full")
    assert usernames() == []

    Job.objects.update(payload={})
    jobs.retry(job)
    assert jobs.run_next().status == "done"


def test_bad_input_is_not_tried_again():
    jobs.enqueue("test-sign-up", {"refuse": "no such ship"})
    job = jobs.run_next()
    assert (job.status, job.error) == ("failed", "no such ship")


def test_every_module_with_a_job_kind_or_a_receiver_is_loaded_at_start():
    folder = Path(jobs.__file__).parent
    registers = re.compile(r"^@(receiver|(jobs\.)?job_kind)\(", re.MULTILINE)
    listening = [file for file in folder.rglob("*.py") if registers.search(file.read_text(encoding="utf-8"))]
    assert {".".join(file.relative_to(folder).with_suffix("").parts) for file in listening} == set(LISTENING_SERVICES)
