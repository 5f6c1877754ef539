"""Blind mode: a referee who plays sees behind the fog only after telling everyone (C17)."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaign.models.campaigns import Campaign
from campaign.services.access import Access
from campaign.services.announcements import announce
from spacebattle.errors import InputError

LOOK_MINUTES = 30


def is_blind(access: Access) -> bool:
    campaign = access.campaign
    return campaign.blind and campaign.phase not in (Campaign.Phase.SETUP, Campaign.Phase.ENDED)


@transaction.atomic
def begin_look(access: Access, reason: str) -> None:
    """Lift the fog for this referee for a while, and announce it with their reason."""
    access.require_referee()
    if not reason.strip():
        raise InputError("Say why you need to look. The players will read it.", place="reason")
    if access.sees_all:
        return
    access.seat.looking_until = timezone.now() + timedelta(minutes=LOOK_MINUTES)
    access.seat.save(update_fields=["looking_until"])
    announce(access.campaign, "look", f"{access.user} looked behind the fog: {reason.strip()}", access.user)


def end_look(access: Access) -> None:
    access.require_referee()
    access.seat.looking_until = None
    access.seat.save(update_fields=["looking_until"])
