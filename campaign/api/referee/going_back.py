"""Rewinding and undoing, and what each would take away."""

from typing import Annotated

from django.urls import path
from msgspec import Meta, Struct

from campaign.api.base import ApiRequest, endpoint
from campaign.services.access import referee_access
from campaign.services.play import turns
from campaign.services.referee import rewind, undo
from campaign.services.referee.consequences import Consequences


class Destination(Struct, frozen=True):
    turn: Annotated[int | None, Meta(description="By default, the present one.")] = None
    to_start: Annotated[bool, Meta(description="Take back that turn's edits too.")] = False


class Rewind(Struct, frozen=True):
    """`timeline` is the present one, so that a repeated request rewinds only once. `seen` is from the preview."""

    turn: int
    reason: str
    timeline: int | None = None
    to_start: bool = False
    seen: int | None = None


class Undo(Struct, frozen=True):
    """`seen` is from the preview."""

    reason: str
    seen: int | None = None


def preview_rewind(request: ApiRequest, slug: str, query: Destination) -> Consequences:
    """What a rewind would take away, and what it would keep."""
    access = referee_access(request.user, slug)
    turn = access.campaign.turn if query.turn is None else query.turn
    return rewind.preview_rewind(access, turn, to_start=query.to_start)


def rewind_campaign(request: ApiRequest, slug: str, body: Rewind) -> turns.TurnStatus:
    """Reopen a turn with its saved orders, on a new timeline. Everyone is told the reason."""
    access = referee_access(request.user, slug)
    rewind.rewind(access, body.turn, body.reason, to_start=body.to_start, timeline=body.timeline, seen=body.seen)
    return turns.turn_status(access.campaign)


def preview_undo(request: ApiRequest, slug: str, number: int) -> Consequences:
    """What undoing this entry of the journal would take away, and what it would keep."""
    return undo.preview_undo(referee_access(request.user, slug), number)


def undo_change(request: ApiRequest, slug: str, number: int, body: Undo) -> turns.TurnStatus:
    """Take back an edit or a battle's result, made since orders were last resolved."""
    access = referee_access(request.user, slug)
    undo.undo(access, number, body.reason, seen=body.seen)
    return turns.turn_status(access.campaign)


urlpatterns = [
    path("rewind/", endpoint(get=preview_rewind, post=rewind_campaign), name="rewind"),
    path("journal/<int:number>/undo/", endpoint(get=preview_undo, post=undo_change), name="undo"),
]
