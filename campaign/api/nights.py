"""The club's game night (C34). When the club meets is among a campaign's options."""

from datetime import date
from uuid import UUID

from django.urls import include, path, reverse
from msgspec import Struct

from campaign.api.base import ApiRequest, endpoint, status
from campaign.services.access import access_to, referee_access
from campaign.services.addresses import shareable_link
from campaign.services.nights import boards, calendars, meetings, publishing
from campaign.services.nights.boards import Night, NightPlan


class NightAnswer(Struct, frozen=True):
    day: date
    answer: meetings.Answer


class GameChoice(Struct, frozen=True):
    game: UUID
    choice: publishing.Choice


class Publication(Struct, frozen=True):
    version: UUID | None = None


class CalendarAddress(Struct, frozen=True):
    link: str


def read_night(request: ApiRequest, slug: str) -> Night:
    """The coming night: your own game, the room's tables, and who is coming."""
    return boards.night(access_to(request.user, slug))


def answer_for_night(request: ApiRequest, slug: str, body: NightAnswer) -> None:
    """Say whether you are coming on the night's `day`. `stand-in` means that you are away, and anyone may stand in."""
    meetings.set_answer(access_to(request.user, slug), body.day, body.answer)


def read_proposal(request: ApiRequest, slug: str) -> NightPlan:
    """What publishing the night now would do."""
    return boards.plan(referee_access(request.user, slug))


def choose_for_night(request: ApiRequest, slug: str, body: GameChoice) -> NightPlan:
    """Give a game a table, leave it for the site to settle, or hold it over."""
    publishing.choose(referee_access(request.user, slug), body.game, body.choice)
    return read_proposal(request, slug)


def publish_night(request: ApiRequest, slug: str, body: Publication) -> Night:
    """Publish the proposal and settle the rest. Give its `version` to be refused if it has changed."""
    publishing.publish_as(referee_access(request.user, slug), body.version)
    return read_night(request, slug)


@status(201)
def issue_calendar_link(request: ApiRequest, slug: str) -> CalendarAddress:
    """Make a private iCalendar link to your games. It ends your last one, and is shown only once."""
    secret = calendars.issue_link(access_to(request.user, slug))
    return CalendarAddress(shareable_link(request, reverse("nights:calendar", args=[secret])))


def revoke_calendar_link(request: ApiRequest, slug: str) -> None:
    """End your calendar link."""
    calendars.revoke_link(access_to(request.user, slug))


_night = [
    path("", endpoint(get=read_night), name="night"),
    path("answer/", endpoint(put=answer_for_night), name="night-answer"),
    path("proposal/", endpoint(get=read_proposal, post=choose_for_night), name="night-proposal"),
    path("publish/", endpoint(post=publish_night), name="night-publish"),
    path("calendar/", endpoint(post=issue_calendar_link, delete=revoke_calendar_link), name="night-calendar"),
]
urlpatterns = [path("campaigns/<slug:slug>/night/", include(_night))]
