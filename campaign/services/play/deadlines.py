"""When orders close. A deadline always falls at the campaign's usual hour on its own clocks, summer or winter."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import chain, count, pairwise
from typing import Literal, get_args
from zoneinfo import ZoneInfo

from django.utils import timezone

from campaign.models.campaigns import Campaign
from campaign.services import signals
from campaign.services.access import Access
from campaign.services.announcements import announce
from campaign.services.errors import StaleError
from campaign.services.locks import locked, require_orders_open
from tabletop.errors import InputError

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

LONGEST_EXTENSION = 365
_LATE = timedelta(minutes=15)
"""A deadline that is noticed later than this passed while the site was down."""


def first_deadline(campaign: Campaign) -> datetime | None:
    """The deadline of a turn that opens now: the usual one nearest to a whole turn away, and at least half a turn."""
    if not campaign.turn_days:
        return None
    opened = campaign.paused_at or timezone.now()  # resuming makes up for the pause
    length = timedelta(days=campaign.turn_days)
    wanted = _usual_hour(campaign, _local_date(campaign, opened) + length)
    return _nearest(_usual_deadlines(campaign, opened), wanted, earliest=opened + length / 2)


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


def set_deadline(access: Access, day: date, *, turn: int, timeline: int | None = None) -> bool:
    """Close this turn's orders on `day`, at the usual hour. Returns whether that moved the deadline."""
    access.require_referee()
    campaign, now = access.campaign, timezone.now()
    with locked(campaign):
        require_orders_open(campaign, turn, timeline)
        days_ahead = (day - _local_date(campaign, now)).days
        if not 0 <= days_ahead <= LONGEST_EXTENSION:
            raise InputError("Choose a date in the coming year.", place="date")
        deadline = _usual_hour(campaign, day)
        if deadline <= now:
            raise InputError(f"{local_time(campaign, deadline)} has passed. Choose a later date.", place="date")
        if deadline == campaign.deadline and campaign.paused_at is None:
            return False
        campaign.deadline = deadline
        if campaign.paused_at is not None:  # The date was chosen knowing of the pause so far.
            _put_off_battles(campaign, now - campaign.paused_at)
            campaign.paused_at = now
        campaign.save(update_fields=["deadline", "paused_at"])
        announce(campaign, "deadline", f"The deadline was moved.{when_orders_close(campaign)}", access.user)
    return True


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
    """Start the clock. The deadline becomes the usual one that is nearest to giving back the time that was left.

    So a short pause does not move it, unless players would have less than half of that time.
    """
    access.require_referee()
    campaign = access.campaign
    with locked(campaign):
        if campaign.paused_at is None:
            return
        now = timezone.now()
        if campaign.deadline is not None:
            left = max(campaign.deadline - campaign.paused_at, timedelta(0))
            choices = chain([campaign.deadline], _usual_deadlines(campaign, campaign.deadline))
            campaign.deadline = _nearest(choices, now + left, earliest=now + left / 2)
        _put_off_battles(campaign, now - campaign.paused_at)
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


def _put_off_battles(campaign: Campaign, paused_for: timedelta) -> None:
    whole_minutes = timedelta(minutes=paused_for // timedelta(minutes=1))
    for battle in campaign.battles.unsettled().only("due_at", "opened_at", "campaign"):
        if battle.due_at is not None:
            battle.due_at += min(whole_minutes, timezone.now() - battle.opened_at)
            battle.save(update_fields=["due_at"])


def _usual_deadlines(campaign: Campaign, after: datetime) -> Iterator[datetime]:
    """The usual hour of every day from then on or, if the club has one, of its weekday."""
    weekdays = get_args(Weekday)
    for days in count():
        day = _local_date(campaign, after) + timedelta(days=days)
        is_usual = campaign.deadline_day not in weekdays or campaign.deadline_day == weekdays[day.weekday()]
        if is_usual and _usual_hour(campaign, day) > after:
            yield _usual_hour(campaign, day)


def _nearest(rising: Iterator[datetime], wanted: datetime, *, earliest: datetime) -> datetime:
    allowed = (moment for moment in rising if moment >= earliest)
    return next(one for one, later in pairwise(allowed) if abs(one - wanted) < abs(later - wanted))


def _local_date(campaign: Campaign, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(campaign.time_zone)).date()


def _usual_hour(campaign: Campaign, day: date) -> datetime:
    return datetime.combine(day, campaign.deadline_time, ZoneInfo(campaign.time_zone)).astimezone(UTC)


def _next_usual_hour(campaign: Campaign, earliest: datetime) -> datetime:
    day = _local_date(campaign, earliest)
    same_day = _usual_hour(campaign, day)
    return same_day if same_day >= earliest else _usual_hour(campaign, day + timedelta(days=1))
