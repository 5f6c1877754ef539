"""Blind mode: a referee who plays sees behind the fog only after telling everyone (C17)."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaign.services.access import Access
from campaign.services.announcements import announce, checked_reason

LOOK_MINUTES = 30


def is_blind(access: Access) -> bool:
    return access.campaign.blind and not access.campaign.has_ended


@transaction.atomic
def begin_look(access: Access, reason: str) -> None:
    """Lift the fog for this referee for a while, and announce it with their reason."""
    access.require_referee()
    reason = checked_reason(reason)
    if access.sees_all:
        return
    access.seat.looking_until = timezone.now() + timedelta(minutes=LOOK_MINUTES)
    access.seat.save(update_fields=["looking_until"])
    announce(access.campaign, "look", f"{access.user} looked behind the fog: {reason}", access.user)


def end_look(access: Access) -> None:
    access.require_referee()
    access.seat.looking_until = None
    access.seat.save(update_fields=["looking_until"])
