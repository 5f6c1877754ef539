"""The Celery app. On a server: `celery -A config.celery worker` and `celery -A config.celery beat`."""

import logging
import os
import ssl
from time import monotonic

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # Django's checks would load every page, of which a worker serves none

logger = logging.getLogger(__name__)

_SECONDS_LEFT_ALONE = 5
_left_alone_until = 0.0

app = Celery("highground", include=["campaign.tasks"])
app.conf.update(
    broker_url=settings.REDIS_URL or "filesystem://localhost",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # A job is a row, so a message that cannot be sent is left to the sweep and nobody waits for the broker.
    task_publish_retry=False,
    task_ignore_result=True,
    # A worker takes from both queues unless it is given `--queues turns`, which keeps it free for them.
    task_queues={"turns": {"routing_key": "turns"}, "background": {"routing_key": "background"}},
    task_default_queue="turns",
    # Together these stop a busy worker from reserving a message that an idle one could take.
    worker_prefetch_multiplier=1,
    task_acks_late=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    beat_schedule_filename=str(settings.HOME / "beat-schedule"),
    beat_schedule={
        "tick": {"task": "highground.tick", "schedule": settings.SWEEP_SECONDS, "options": {"expires": 60}},
    },
)

if settings.REDIS_URL:
    app.conf.broker_transport_options = {**settings.REDIS_TIMEOUTS, "max_retries": 0}
    if settings.REDIS_URL.startswith("rediss:"):
        app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
else:
    _spool = settings.HOME / "queue"
    _spool.mkdir(exist_ok=True)
    app.conf.broker_transport = "config.spool:Transport"
    app.conf.broker_transport_options = {
        "data_folder_in": str(_spool),
        "data_folder_out": str(_spool),
        "control_folder": str(_spool / "control"),
        "polling_interval": 0.05,
    }


def deliver(task: str, job_id: str, queue: str) -> None:
    """Tell a worker of a job. A broker that fails is left alone a while, so one request waits for it only once."""
    global _left_alone_until
    if monotonic() < _left_alone_until:
        return
    try:
        app.send_task(task, [job_id], queue=queue)
    except Exception as error:
        _left_alone_until = monotonic() + _SECONDS_LEFT_ALONE
        logger.warning("the broker took no message (%s); the sweep will send it again", error)
