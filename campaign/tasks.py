"""Celery's tasks. They only deliver: what is to be done, and whether it has been, is in the database."""

from uuid import UUID

from celery import shared_task

from campaign.services import jobs
from campaign.services.turn import clock


@shared_task(name="highground.run_job")
def run_job(job_id: str) -> None:
    jobs.run(UUID(job_id))


@shared_task(name="highground.tick")
def tick() -> None:
    clock.tick()
