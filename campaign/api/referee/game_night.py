"""A battle's date and stand-ins (C15)."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.urls import path
from msgspec import Meta, Struct

from campaign.api.base import ApiRequest, endpoint, status
from campaign.api.referee.seats import IssuedInvitation
from campaign.services.access import battle_access
from campaign.services.accounts import invitations
from campaign.services.addresses import shareable_link
from campaign.services.battles import battles


class GameNight(Struct, frozen=True):
    when: Annotated[datetime, Meta(tz=True)] | None


class Command(Struct, frozen=True, kw_only=True):
    faction: Annotated[str | None, Meta(description="Your own, unless you are a referee and name another.")] = None


class StandIn(Command, frozen=True, kw_only=True):
    username: str | None


def set_game_night(request: ApiRequest, slug: str, battle_id: UUID, body: GameNight) -> None:
    """Set the date on which the battle will be played or, with null, clear it."""
    battles.set_game_night(battle_access(request.user, slug, battle_id), body.when)


def name_stand_in(request: ApiRequest, slug: str, battle_id: UUID, body: StandIn) -> None:
    """Name someone who sees this battle's pack and nothing else or, with null, dismiss them."""
    invitations.name_stand_in(battle_access(request.user, slug, battle_id), body.username or "", body.faction)


@status(201)
def invite_stand_in(request: ApiRequest, slug: str, battle_id: UUID, body: Command) -> IssuedInvitation:
    """Make a link for a stand-in who may have no account yet."""
    invitation, link = invitations.invite_stand_in(battle_access(request.user, slug, battle_id), body.faction)
    return IssuedInvitation(invitation.pk, shareable_link(request, link), invitation.expires_at)


urlpatterns = [
    path("battles/<uuid:battle_id>/game-night/", endpoint(put=set_game_night), name="game-night"),
    path("battles/<uuid:battle_id>/stand-in/", endpoint(put=name_stand_in, post=invite_stand_in), name="stand-in"),
]
