"""The battles that you may know of."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

import msgspec
from django.urls import path

from campaign.api.base import ApiRequest, Page, PageQuery, endpoint, paginate
from campaign.models.battles import Battle
from campaign.models.campaigns import Mode
from campaign.services.access import access_to, battle_access, visible_battles


class BattleQuery(PageQuery, frozen=True, kw_only=True):
    open: Annotated[bool, msgspec.Meta(description="Only those that still need a result.")] = False


class BattleListing(msgspec.Struct, frozen=True):
    """On the ground the attacker is the first of `sides`."""

    id: UUID
    kind: Battle.Kind
    title: str
    turn: int
    system: str
    zone: str
    sides: list[str]
    mode: Mode
    status: Battle.Status
    due_at: datetime | None
    game_night: datetime | None


def list_battles(request: ApiRequest, slug: str, query: BattleQuery) -> Page[BattleListing]:
    """Your faction's battles, the latest turn's first."""
    battles = visible_battles(access_to(request.user, slug))
    return paginate(request, query, battles.unsettled() if query.open else battles, _listing)


def read_battle(request: ApiRequest, slug: str, battle_id: UUID) -> BattleListing:
    """Where one battle has got to."""
    return _listing(battle_access(request.user, slug, battle_id).battle)


def _listing(battle: Battle) -> BattleListing:
    return msgspec.convert(battle, BattleListing, from_attributes=True)


urlpatterns = [
    path("campaigns/<slug:slug>/battles/", endpoint(get=list_battles), name="battles"),
    path("campaigns/<slug:slug>/battles/<uuid:battle_id>/", endpoint(get=read_battle), name="battle"),
]
