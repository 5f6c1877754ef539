"""The Celery app. On a server: `celery -A config.celery worker` and `celery -A config.celery beat`."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # Django's checks would load every page, of which a worker serves none

app = Celery("highground", include=["campaign.tasks"])
app.conf.update(
    broker_url=settings.REDIS_URL or "filesystem://localhost",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # A job is a row, so a message that cannot be sent is left to the sweep and nobody waits for the broker.
    task_publish_retry=False,
    task_ignore_result=True,
    # A worker takes from its queues in rotation, one message at a time, so forecasts cannot hold up a turn.
    task_queues={"turns": {"routing_key": "turns"}, "background": {"routing_key": "background"}},
    task_default_queue="turns",
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    beat_schedule_filename=str(settings.HOME / "beat-schedule"),
    beat_schedule={
        "tick": {"task": "highground.tick", "schedule": settings.SWEEP_SECONDS, "options": {"expires": 60}},
    },
)

if settings.REDIS_URL:
    app.conf.broker_transport_options = {"socket_connect_timeout": 2, "max_retries": 0}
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
