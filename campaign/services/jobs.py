"""Background work, with the database as the truth about it.

A worker wins a job with a conditional update, and marks it done in the same commit as its result. Celery only delivers
its id, and a sweep delivers again whatever is overdue. So a message that is lost or repeated, or a worker that dies,
changes nothing.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from campaign.models.campaigns import Campaign
from campaign.models.jobs import Job
from campaign.models.users import User
from campaign.services.errors import StaleError
from tabletop.errors import InputError

logger = logging.getLogger(__name__)

SECONDS_A_SLICE = 0.75
"""Long work that can stop and go on does so after this long, and joins the back of its queue."""

_KEPT_FOR = timedelta(days=14)
_FIRST_RETRY = timedelta(seconds=5)


class _Superseded(Exception):
    """The job was cancelled, or handed to another worker, while this one worked on it."""


class NotYet(Exception):
    """Raised by a handler to have its job started again at `until`. It does not count as a failure."""

    def __init__(self, until: datetime) -> None:
        self.until = until


@dataclass
class JobRun:
    """One worker's claim on a job."""

    job: Job
    is_finished: bool = False

    @property
    def payload(self) -> dict[str, Any]:
        return dict(self.job.payload)

    def progress(self, percent: int, step: str = "") -> None:
        """Show how far the work has got. Call it outside any transaction. A cancelled job stops here."""
        if not self._row().update(percent=percent, step=step[:200]):
            raise _Superseded

    @contextmanager
    def finishing(self, result: object = None) -> Iterator[None]:
        """The transaction that stores the job's effects and marks it done. Compute before it, to keep it short."""
        with transaction.atomic():
            if self.job.campaign_id is not None:
                # Whoever enqueues or cancels a job holds its campaign first, and the other order would deadlock.
                current = Campaign.objects.select_for_update(no_key=True).get(pk=self.job.campaign_id)
                if self.job.timeline_id not in (None, current.timeline_id):
                    raise _Superseded
            if not self._row().update(status=Job.Status.DONE, result=result, percent=100, finished_at=timezone.now()):
                raise _Superseded
            yield
        self.is_finished = True

    def _row(self) -> QuerySet[Job]:
        return Job.objects.filter(id=self.job.id, status=Job.Status.RUNNING, claims=self.job.claims)


Handler = Callable[[JobRun], object]


@dataclass(frozen=True)
class _Kind:
    handler: Handler
    queue: str
    task: str
    attempts: int


_kinds: dict[str, _Kind] = {}


def job_kind(
    name: str, *, background: bool = False, sends: bool = False, attempts: int = 4
) -> Callable[[Handler], Handler]:
    """Register the handler for a kind of job, in a module that `campaign.apps.LISTENING_SERVICES` names.

    A handler may be started more than once, so it writes only inside `run.finishing()`. One that writes nothing just
    returns its result, as JSON values. A `StaleError` cancels the job and an `InputError` fails it; other errors are
    tried again.

    `background` jobs have a queue of their own, so they never hold up a turn. One that `sends` to another server is
    a background job that does not even occupy a worker while it waits for the answer.
    """

    def register(handler: Handler) -> Handler:
        queue = "background" if background or sends else "turns"
        _kinds[name] = _Kind(handler, queue, "highground.send" if sends else "highground.run_job", attempts)
        return handler

    return register


def enqueue(
    kind: str,
    payload: dict[str, Any] | None = None,
    *,
    key: str = "",
    campaign: Campaign | None = None,
    turn_bound: bool = False,
    owner: User | None = None,
    not_before: datetime | None = None,
) -> Job:
    """Add a job, to be delivered when the transaction commits. If an unfinished job has this `key`, return that one.

    A `turn_bound` job belongs to the campaign's timeline, and a rewind cancels it.
    """
    now = timezone.now()
    is_due = not_before is None or not_before <= now
    try:
        with transaction.atomic():
            job = Job.objects.create(
                kind=kind,
                key=key,
                payload=payload or {},
                campaign=campaign,
                timeline_id=campaign.timeline_id if campaign and turn_bound else None,
                owner=owner,
                not_before=not_before or now,
                overdue_at=now + _lease() if is_due else not_before or now,
            )
    except IntegrityError:
        if not key:
            raise
        return Job.objects.filter(key=key).latest("created_at")
    if is_due:
        transaction.on_commit(partial(_deliver, job.id, kind))
    return job


def cancel(jobs: QuerySet[Job]) -> None:
    """Drop those of `jobs` that are not done. A worker that is on one will store nothing."""
    jobs.exclude(status=Job.Status.DONE).update(status=Job.Status.CANCELLED, finished_at=timezone.now())


def kind_of(job_id: UUID) -> str | None:
    return Job.objects.filter(id=job_id).values_list("kind", flat=True).first()


def failed_jobs(campaign: Campaign) -> QuerySet[Job]:
    """The jobs that gave up or are between tries, each with its cause in `error`."""
    return campaign.jobs.filter(failures__gt=0, status__in=[Job.Status.FAILED, *Job.UNFINISHED])


def retry(job: Job) -> None:
    """Give a failed job a fresh set of tries."""
    now = timezone.now()
    with transaction.atomic():
        row = Job.objects.filter(id=job.id, status__in=[Job.Status.FAILED, Job.Status.WAITING])
        if job.key and Job.objects.filter(key=job.key, status__in=Job.UNFINISHED).exclude(id=job.id).exists():
            cancel(row)
        elif row.update(status=Job.Status.WAITING, failures=0, not_before=now, overdue_at=now + _lease()):
            transaction.on_commit(partial(_deliver, job.id, job.kind))


def run(job_id: UUID) -> bool:
    """Do a job, unless it is done, taken or not yet due. Says whether this call claimed it."""
    claim = _claim(job_id)
    if claim is None:
        return False
    try:
        with _heartbeat(claim):
            result = _kinds[claim.job.kind].handler(claim)
            if not claim.is_finished:
                with claim.finishing(result):
                    pass
    except (_Superseded, StaleError):
        cancel(claim._row())
    except NotYet as wait:
        claim._row().update(status=Job.Status.WAITING, not_before=wait.until, overdue_at=wait.until)
    except InputError as error:
        _fail(claim._row(), claim.job, str(error), for_good=True)
    except Exception as error:
        logger.exception("a %s job failed", claim.job.kind)
        _fail(claim._row(), claim.job, f"{type(error).__name__}: {error}")
    return True


def run_next() -> Job | None:
    """Do the oldest job that is due, here and now, with no broker. Returns it as it then stands."""
    job = Job.objects.filter(status=Job.Status.WAITING, not_before__lte=timezone.now()).first()
    if job is not None:
        run(job.id)
        job.refresh_from_db()
    return job


def sweep() -> None:
    """Take back the jobs of workers that died, deliver what is overdue, and forget old jobs."""
    now = timezone.now()
    abandoned = Job.objects.filter(status=Job.Status.RUNNING, overdue_at__lte=now)
    for job in abandoned:
        _fail(abandoned.filter(id=job.id, claims=job.claims), job, "The worker stopped.", delay=timedelta())
    undelivered = Job.objects.filter(status=Job.Status.WAITING, overdue_at__lte=timezone.now())
    for job_id, kind in undelivered.values_list("id", "kind"):
        if undelivered.filter(id=job_id).update(overdue_at=now + _lease()):
            _deliver(job_id, kind)
    old = Job.objects.filter(status__in=[Job.Status.DONE, Job.Status.CANCELLED], overdue_at__lt=now - _KEPT_FOR)
    if old.exists():
        old.delete()


def _claim(job_id: UUID) -> JobRun | None:
    now = timezone.now()
    with transaction.atomic():
        waiting = Job.objects.filter(id=job_id, status=Job.Status.WAITING, not_before__lte=now)
        if not waiting.update(status=Job.Status.RUNNING, claims=F("claims") + 1, overdue_at=now + _lease()):
            return None
        return JobRun(Job.objects.get(id=job_id))


def _fail(row: QuerySet[Job], job: Job, cause: str, *, for_good: bool = False, delay: timedelta | None = None) -> None:
    failures = job.failures + 1
    if for_good or job.kind not in _kinds or failures >= _kinds[job.kind].attempts:
        row.update(status=Job.Status.FAILED, failures=failures, error=cause, finished_at=timezone.now())
        return
    again = timezone.now() + (_FIRST_RETRY * 4**job.failures if delay is None else delay)
    row.update(status=Job.Status.WAITING, failures=failures, error=cause, not_before=again, overdue_at=again)


@contextmanager
def _heartbeat(claim: JobRun) -> Iterator[None]:
    """Keep renewing the lease, so that a slow job is not taken for a dead one."""
    stopped = threading.Event()

    def renew() -> None:
        while not stopped.wait(settings.JOB_LEASE_SECONDS / 3):
            try:
                claim._row().update(overdue_at=timezone.now() + _lease())
            except DatabaseError:
                logger.warning("could not renew the lease on a %s job", claim.job.kind)
            finally:
                connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def _deliver(job_id: UUID, kind: str) -> None:
    if not settings.DELIVERS_JOBS:
        return
    task, queue = (_kinds[kind].task, _kinds[kind].queue) if kind in _kinds else ("highground.run_job", "turns")
    import_string(settings.JOB_COURIER)(task, str(job_id), queue)


def _lease() -> timedelta:
    return timedelta(seconds=settings.JOB_LEASE_SECONDS)
