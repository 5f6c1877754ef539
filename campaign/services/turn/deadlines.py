"""When orders close. A deadline always falls at the campaign's usual hour on its own clocks, summer or winter."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from campaign.models.campaigns import Campaign
from campaign.services import signals
from campaign.services.access import Access
from campaign.services.announcements import announce
from campaign.services.errors import StaleError
from campaign.services.locks import locked
from spacebattle.errors import InputError

LONGEST_EXTENSION = 365
_LATE = timedelta(minutes=15)
"""A deadline that is noticed later than this passed while the site was down."""


def first_deadline(campaign: Campaign) -> datetime | None:
    """The deadline of a turn that opens now."""
    if not campaign.turn_days:
        return None
    opened = campaign.paused_at or timezone.now()  # resuming adds the whole pause
    return _usual_hour(campaign, _local_date(campaign, opened) + timedelta(days=campaign.turn_days))


def extend_deadline(access: Access, days: int, *, deadline: datetime) -> None:
    """Put the deadline back by whole days. `deadline` is the one on the referee's page, so a repeat is refused."""
    access.require_referee()
    if not 1 <= days <= LONGEST_EXTENSION:
        raise InputError(f"A deadline can be extended by 1 to {LONGEST_EXTENSION} days.", place="days")
    campaign = access.campaign
    with locked(campaign):
        if campaign.deadline is None:
            raise StaleError("There is no deadline to extend.")
        if campaign.deadline != deadline:
            raise StaleError(f"The deadline has already moved, to {local_time(campaign, campaign.deadline)}.")
        campaign.deadline = _usual_hour(campaign, _local_date(campaign, deadline) + timedelta(days=days))
        campaign.save(update_fields=["deadline"])
        announce(campaign, "deadline", f"The deadline was extended.{when_orders_close(campaign)}", access.user)


def pause(access: Access) -> None:
    """Stop the clock: no deadline, overdue battle or last Ready moves the campaign on. Orders can still be written."""
    access.require_referee()
    campaign = access.campaign
    with locked(campaign):
        if campaign.paused_at is None:
            campaign.paused_at = timezone.now()
            campaign.save(update_fields=["paused_at"])
            announce(campaign, "pause", "The campaign is paused.", access.user)


def resume(access: Access) -> None:
    """Start the clock. Players get back at least the time that they had left, up to the usual hour."""
    access.require_referee()
    campaign = access.campaign
    with locked(campaign):
        if campaign.paused_at is None:
            return
        now = timezone.now()
        paused_for = timedelta(minutes=(now - campaign.paused_at) // timedelta(minutes=1))
        if campaign.deadline is not None:
            campaign.deadline = _next_usual_hour(campaign, max(campaign.deadline + paused_for, now))
        for battle in campaign.battles.unsettled().only("due_at", "opened_at", "campaign"):
            if battle.due_at is not None:
                battle.due_at += min(paused_for, now - battle.opened_at)
                battle.save(update_fields=["due_at"])
        campaign.paused_at = None
        campaign.save(update_fields=["deadline", "paused_at"])
        announce(campaign, "pause", f"The campaign has resumed.{when_orders_close(campaign)}", access.user)
        signals.resumed.send(Campaign, campaign=campaign)


def grant_grace(campaign: Campaign) -> bool:
    """If the deadline passed while the site was down, set a new one and say so. The caller holds the lock."""
    put_off_until = end_of_grace(campaign, campaign.deadline) if campaign.deadline else None
    if put_off_until is None:
        return False
    campaign.deadline = put_off_until
    campaign.save(update_fields=["deadline"])
    announce(campaign, "deadline", f"The site was down when the deadline passed.{when_orders_close(campaign)}")
    return True


def end_of_grace(campaign: Campaign, fell_due: datetime) -> datetime | None:
    """Until when to put off something that fell due while the site was down. None if the site was up."""
    now = timezone.now()
    if not campaign.grace_hours or now - fell_due <= _LATE:
        return None
    return _next_usual_hour(campaign, now + timedelta(hours=campaign.grace_hours))


def local_time(campaign: Campaign, moment: datetime) -> str:
    """Such as "Friday 3 April at 20:00 BST"."""
    local = moment.astimezone(ZoneInfo(campaign.time_zone))
    return f"{local:%A} {local.day} {local:%B at %H:%M %Z}"


def when_orders_close(campaign: Campaign) -> str:
    """A sentence to add to an announcement, or nothing if there is no deadline."""
    return f" Orders close on {local_time(campaign, campaign.deadline)}." if campaign.deadline else ""


def _local_date(campaign: Campaign, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(campaign.time_zone)).date()


def _usual_hour(campaign: Campaign, day: date) -> datetime:
    return datetime.combine(day, campaign.deadline_time, ZoneInfo(campaign.time_zone)).astimezone(UTC)


def _next_usual_hour(campaign: Campaign, earliest: datetime) -> datetime:
    day = _local_date(campaign, earliest)
    same_day = _usual_hour(campaign, day)
    return same_day if same_day >= earliest else _usual_hour(campaign, day + timedelta(days=1))
