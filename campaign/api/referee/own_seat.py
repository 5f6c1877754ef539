"""What any member can do about their own seat, and what all may read."""

from datetime import datetime

from django.urls import path
from msgspec import Struct

from campaign.api.base import ApiRequest, Page, PageQuery, endpoint, paginate
from campaign.services.access import access_to
from campaign.services.accounts import seating
from campaign.services.history.catch_up import CatchUp, catch_up
from campaign.services.notices import subscriptions
from campaign.services.play.commitments import Commitment, commitments
from campaign.services.resolution import dice_checks


class OwnFaction(Struct, frozen=True):
    faction: str | None


class MailChoice(Struct, frozen=True):
    mail: bool


class LogEntry(Struct, frozen=True):
    turn: int
    kind: str
    text: str
    at: datetime


def play_faction(request: ApiRequest, slug: str, body: OwnFaction) -> None:
    """As a referee, take a faction of your own or, with null, give it up."""
    seating.play_faction(access_to(request.user, slug), body.faction or "")


def resign(request: ApiRequest, slug: str) -> None:
    """Give up your seat. You see nothing more until the campaign ends."""
    seating.resign(access_to(request.user, slug))


def read_notices(request: ApiRequest, slug: str) -> MailChoice:
    """Whether you get this campaign's notices by mail."""
    return MailChoice(subscriptions.gets_mail(access_to(request.user, slug).seat))


def set_notices(request: ApiRequest, slug: str, body: MailChoice) -> None:
    """Ask for this campaign's notices by mail, or stop them."""
    subscriptions.set_mail(access_to(request.user, slug), body.mail)


def read_catch_up(request: ApiRequest, slug: str) -> CatchUp:
    """Where your faction stands, with its saved orders in words."""
    return catch_up(access_to(request.user, slug))


def list_log(request: ApiRequest, slug: str, query: PageQuery) -> Page[LogEntry]:
    """What referees and the clock have done, newest first."""
    log = access_to(request.user, slug).campaign.announcements.all()
    return paginate(request, query, log, lambda entry: LogEntry(entry.turn, entry.kind, entry.text, entry.created_at))


def list_commitments(request: ApiRequest, slug: str, query: PageQuery) -> Page[Commitment]:
    """Each turn's published hash and, once its battles are closed, its seed (C17)."""
    return paginate(request, query, commitments(access_to(request.user, slug).campaign))


def check_dice(request: ApiRequest, slug: str, turn: int) -> dice_checks.TurnCheck:
    """The dice check, worked for a turn whose seed is revealed."""
    return dice_checks.check_turn(access_to(request.user, slug), turn)


urlpatterns = [
    path("seat/", endpoint(delete=resign), name="own-seat"),
    path("seat/faction/", endpoint(put=play_faction), name="own-faction"),
    path("seat/notices/", endpoint(get=read_notices, put=set_notices), name="notices"),
    path("seat/catch-up/", endpoint(get=read_catch_up), name="catch-up"),
    path("log/", endpoint(get=list_log), name="log"),
    path("dice/", endpoint(get=list_commitments), name="dice"),
    path("dice/<int:turn>/", endpoint(get=check_dice), name="dice-check"),
]
