"""What happens because time passes. The scheduler calls `tick` every few seconds; two at once do no harm."""

import logging

from campaign.services import jobs

logger = logging.getLogger(__name__)


def tick() -> None:
    for chore in (jobs.sweep,):
        try:
            chore()
        except Exception:
            logger.exception("%s failed", chore.__name__)
