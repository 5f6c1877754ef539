"""Celery's tasks. They only deliver: what is to be done, and whether it has been, is in the database."""

import logging
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

from celery import shared_task
from django.db import connection

from campaign.services import jobs, restoring
from campaign.services.resolution import clock

logger = logging.getLogger(__name__)

_senders: dict[str, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))
"""A thread for each kind of job, so that notices keep their order and a silent mail server delays only mail."""


@shared_task(name="highground.run_job")
def run_job(job_id: str) -> None:
    _run(UUID(job_id))


@shared_task(name="highground.send")
def send(job_id: str) -> None:
    """Free the worker at once. If it stops before the thread is done, the sweep delivers the job again."""
    if kind := jobs.kind_of(UUID(job_id)):
        _senders[kind].submit(_run_aside, UUID(job_id))


@shared_task(name="highground.tick")
def tick() -> None:
    if not restoring.is_under_way():
        clock.tick()


def _run(job_id: UUID) -> None:
    if not restoring.is_under_way():
        jobs.run(job_id)


def _run_aside(job_id: UUID) -> None:
    try:
        _run(job_id)
    except Exception:
        logger.exception("job %s could not be run", job_id)
    finally:
        connection.close()
