"""Keeping the turn moving."""

from datetime import date, datetime
from typing import Annotated
from uuid import UUID

from django.urls import path
from msgspec import Meta, Struct

from campaign.api.base import ApiRequest, endpoint, status
from campaign.models.campaigns import Mode
from campaign.services import blind_referee, campaigns
from campaign.services.access import access_to, battle_access, referee_access
from campaign.services.accounts import seating
from campaign.services.battles import battles
from campaign.services.campaigns import RunningOptions
from campaign.services.notices import subscriptions
from campaign.services.play import deadlines, turns
from campaign.services.play.turns import TurnStatus
from campaign.services.referee import desk


class WhichTurn(Struct, frozen=True):
    """The turn that you mean. If the campaign has moved on, or been rewound, the request is refused as stale."""

    turn: int
    timeline: int | None = None


class Extension(Struct, frozen=True):
    """`deadline` is the present one, so that a repeated request extends only once."""

    deadline: Annotated[datetime, Meta(tz=True)]
    days: int = 1


class DeadlineDate(Struct, frozen=True):
    """The day on which this `turn`'s orders close, at the campaign's usual hour."""

    date: date
    turn: int
    timeline: int | None = None


class Abandoned(Struct, frozen=True):
    faction: str
    turn: int
    timeline: int | None = None


class Discarded(Struct, frozen=True):
    orders: int


class ModeChoice(Struct, frozen=True):
    mode: Mode


class Configuration(Struct, frozen=True):
    name: str
    options: RunningOptions


class Look(Struct, frozen=True):
    reason: str


class WebhookAddress(Struct, frozen=True):
    url: Annotated[str, Meta(max_length=subscriptions.LONGEST_WEBHOOK)]


class WebhookState(Struct, frozen=True):
    connected: bool


def read_desk(request: ApiRequest, slug: str) -> desk.Desk:
    """Who is ready, which battles are open, and what needs a referee."""
    return desk.desk(referee_access(request.user, slug))


@status(202)
def resolve_turn(request: ApiRequest, slug: str, body: WhichTurn) -> TurnStatus:
    """Close orders and resolve them, ready or not. Poll the desk while its status says `working`."""
    access = referee_access(request.user, slug)
    turns.resolve_now(access, turn=body.turn, timeline=body.timeline)
    return turns.turn_status(access.campaign)


@status(202)
def move_on(request: ApiRequest, slug: str, body: WhichTurn) -> TurnStatus:
    """Open the next turn around the battles that are still to be played (C15)."""
    access = referee_access(request.user, slug)
    turns.close_now(access, turn=body.turn, timeline=body.timeline)
    return turns.turn_status(access.campaign)


def extend_deadline(request: ApiRequest, slug: str, body: Extension) -> TurnStatus:
    """Put the deadline back by whole days."""
    access = referee_access(request.user, slug)
    deadlines.extend_deadline(access, body.days, deadline=body.deadline)
    return turns.turn_status(access.campaign)


def set_deadline(request: ApiRequest, slug: str, body: DeadlineDate) -> TurnStatus:
    """Set this turn's deadline to a date, sooner or later. Later turns keep to the options."""
    access = referee_access(request.user, slug)
    deadlines.set_deadline(access, body.date, turn=body.turn, timeline=body.timeline)
    return turns.turn_status(access.campaign)


def discard_orders_left(request: ApiRequest, slug: str, body: Abandoned) -> Discarded:
    """Throw away the orders for this turn that a faction's last player left."""
    access = referee_access(request.user, slug)
    return Discarded(seating.discard_orders_left(access, body.faction, turn=body.turn, timeline=body.timeline))


def pause(request: ApiRequest, slug: str) -> None:
    """Stop the clock. Orders can still be written."""
    deadlines.pause(referee_access(request.user, slug))


def resume(request: ApiRequest, slug: str) -> None:
    """Start the clock. The deadline becomes the usual one nearest to giving back the time that was left."""
    deadlines.resume(referee_access(request.user, slug))


def set_battle_mode(request: ApiRequest, slug: str, battle_id: UUID, body: ModeChoice) -> None:
    """Choose how one battle is fought. `engine` settles it at once."""
    battles.set_mode(battle_access(request.user, slug, battle_id), body.mode)


def retry_job(request: ApiRequest, slug: str, job_id: UUID) -> None:
    """Try one of the desk's failed jobs again."""
    desk.retry_job(referee_access(request.user, slug), job_id)


def dismiss_failed_notices(request: ApiRequest, slug: str) -> None:
    """Give up on the mail and posts that failed."""
    desk.dismiss_failed_notices(referee_access(request.user, slug))


def read_options(request: ApiRequest, slug: str) -> Configuration:
    """How the campaign is run. Any member may read this."""
    campaign = access_to(request.user, slug).campaign
    return Configuration(campaign.name, campaigns.running_options(campaign))


def set_options(request: ApiRequest, slug: str, body: Configuration) -> Configuration:
    """Replace the options. One that is left out goes back to its default."""
    campaigns.configure(referee_access(request.user, slug), body.options, name=body.name)
    return read_options(request, slug)


def begin_look(request: ApiRequest, slug: str, body: Look) -> None:
    """In a blind campaign, see behind the fog for half an hour. Everyone is told, with your reason."""
    blind_referee.begin_look(referee_access(request.user, slug), body.reason)


def end_look(request: ApiRequest, slug: str) -> None:
    """Stop looking behind the fog."""
    blind_referee.end_look(referee_access(request.user, slug))


def read_webhook(request: ApiRequest, slug: str) -> WebhookState:
    """Whether notices go to a Discord channel. Its address is never given back."""
    return WebhookState(subscriptions.has_webhook(referee_access(request.user, slug).campaign))


def set_webhook(request: ApiRequest, slug: str, body: WebhookAddress) -> None:
    """Post public notices to a Discord channel, starting with a greeting."""
    subscriptions.set_webhook(referee_access(request.user, slug), body.url)


def remove_webhook(request: ApiRequest, slug: str) -> None:
    """Stop posting notices."""
    subscriptions.remove_webhook(referee_access(request.user, slug))


urlpatterns = [
    path("desk/", endpoint(get=read_desk), name="desk"),
    path("resolve/", endpoint(post=resolve_turn), name="resolve"),
    path("move-on/", endpoint(post=move_on), name="move-on"),
    path("extend/", endpoint(post=extend_deadline), name="extend"),
    path("deadline/", endpoint(put=set_deadline), name="deadline"),
    path("orders-left/discard/", endpoint(post=discard_orders_left), name="discard-orders"),
    path("pause/", endpoint(put=pause, delete=resume), name="pause"),
    path("battles/<uuid:battle_id>/mode/", endpoint(put=set_battle_mode), name="battle-mode"),
    path("jobs/<uuid:job_id>/retry/", endpoint(post=retry_job), name="retry-job"),
    path("jobs/failed-notices/", endpoint(delete=dismiss_failed_notices), name="failed-notices"),
    path("options/", endpoint(get=read_options, put=set_options), name="options"),
    path("look/", endpoint(put=begin_look, delete=end_look), name="look"),
    path("webhook/", endpoint(get=read_webhook, put=set_webhook, delete=remove_webhook), name="webhook"),
]
