"""A private link at which a calendar program reads one person's game nights."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import Http404
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar, Event

from campaign.models.campaigns import Campaign
from campaign.models.credentials import CalendarLink, digest_of, new_secret
from campaign.services.access import Access
from campaign.services.nights import meetings
from campaign.services.nights.fixtures import fixtures_of
from campaign.services.nights.proposals import opaque_id

_KEPT = timedelta(days=60)


@transaction.atomic
def issue_link(access: Access, *, seed: str = "") -> str:
    """The secret of a new link, which ends any older one and cannot be read again."""
    secret = new_secret(seed=seed)
    if CalendarLink.issued_as(secret) is None:
        revoke_link(access)
        CalendarLink.objects.create(seat=access.seat, user=access.user, digest=digest_of(secret))
    return secret


def revoke_link(access: Access) -> bool:
    """Returns whether there was one."""
    return bool(CalendarLink.live().filter(seat=access.seat).update(revoked_at=timezone.now()))


def has_link(access: Access) -> bool:
    return CalendarLink.live().filter(seat=access.seat, user=access.user).exists()


def feed(secret: str) -> bytes:
    """Each game is an event, and so is the coming night until it has one."""
    links = CalendarLink.live().filter(seat__left_at=None, seat__user=F("user"), user__is_active=True)
    link = links.filter(digest=digest_of(secret)).select_related("seat__campaign", "user").first()
    if link is None:
        raise Http404
    campaign, calendar = link.seat.campaign, Calendar()
    calendar.add("prodid", "-//High Ground//Game nights//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", campaign.name)
    games = fixtures_of(campaign, link.user, timezone.now() - _KEPT)
    for game in games:
        page = reverse("battles:detail", args=[campaign.slug, game.battle])
        calendar.add_component(_event(campaign, game.battle, game.starts_at, game.summary, game.details, page))
    if campaign.has_nights and (coming := meetings.coming_night(campaign)) not in {one.starts_at for one in games}:
        page = reverse("nights:night", args=[campaign.slug])
        calendar.add_component(_event(campaign, coming, coming, "game night", "You have no table so far.", page))
    return bytes(calendar.to_ical())


def _event(campaign: Campaign, about: object, starts_at: datetime, summary: str, details: str, page: str) -> Event:
    event = Event()
    event.add("uid", str(opaque_id("event", campaign.pk, about)))
    event.add("dtstamp", timezone.now())
    event.add("dtstart", starts_at)
    event.add("dtend", starts_at + meetings.length(campaign))
    event.add("summary", f"{campaign.name}: {summary}")
    event.add("description", details)
    event.add("url", f"{settings.SITE_URL}{page}")
    return event
