"""The battles that you may know of."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

import msgspec
from django.http import Http404
from django.urls import path
from django.views.decorators.gzip import gzip_page

from campaign.api.base import ApiRequest, Page, PageQuery, endpoint, paginate
from campaign.models.battles import Battle
from campaign.models.campaigns import Mode
from campaign.services.access import BattleAccess, access_to, battle_access, visible_battles
from campaign.services.battles import battles as battle_rows
from campaign.services.battles import replays
from campaign.services.battles.battle_summaries import BattleSummary, summarise
from campaign.services.battles.ship_cards import ShipCard, ship_card
from campaign.services.battles.shown_replays import ShownReplay, show_replay
from campaign.services.online.campaign_games import game_of
from spacebattle.replay import Replay


class BattleQuery(PageQuery, frozen=True, kw_only=True):
    open: Annotated[bool, msgspec.Meta(description="Only those that still need a result.")] = False


class SideQuery(msgspec.Struct, frozen=True, kw_only=True):
    side: Annotated[int | None, msgspec.Meta(description="0 or 1, for whoever sees both. By default your own.")] = None


class SheetQuery(SideQuery, frozen=True, kw_only=True):
    ship: str
    frame: Annotated[int, msgspec.Meta(ge=0, description="Counting from 0.")]


class BattleListing(msgspec.Struct, frozen=True):
    """On the ground the attacker is the first of `sides`. `game` is set while it is being fought online."""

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
    game: UUID | None = None


def list_battles(request: ApiRequest, slug: str, query: BattleQuery) -> Page[BattleListing]:
    """Your faction's battles, the latest turn's first."""
    battles = visible_battles(access_to(request.user, slug))
    return paginate(request, query, battles.unsettled() if query.open else battles, _listing)


def read_battle(request: ApiRequest, slug: str, battle_id: UUID) -> BattleListing:
    """Where one battle has got to."""
    return _listing(battle_access(request.user, slug, battle_id).battle)


def read_replay(request: ApiRequest, slug: str, battle_id: UUID, query: SideQuery) -> ShownReplay:
    """A finished engine or online battle, frame by frame, as one side saw it."""
    at = battle_access(request.user, slug, battle_id)
    return show_replay(_replay(at, query.side), battle_rows.space_battle(at.battle).setup.scenario)


def read_summary(request: ApiRequest, slug: str, battle_id: UUID, query: SideQuery) -> BattleSummary:
    """Who won, each force's losses and the damage that it dealt, as one side saw it."""
    at = battle_access(request.user, slug, battle_id)
    return summarise(_replay(at, query.side), battle_rows.space_battle(at.battle).setup.scenario)


def read_sheet(request: ApiRequest, slug: str, battle_id: UUID, query: SheetQuery) -> ShipCard:
    """A ship's record sheet and arcs as at one frame of the replay."""
    at = battle_access(request.user, slug, battle_id)
    return ship_card(_replay(at, query.side), battle_rows.space_battle(at.battle).setup, query.ship, query.frame)


def _replay(at: BattleAccess, side: int | None) -> Replay:
    replay = replays.replay_of(at, side)
    if replay is None:
        raise Http404
    return replay


def _listing(battle: Battle) -> BattleListing:
    listing, game = msgspec.convert(battle, BattleListing, from_attributes=True), game_of(battle)
    return msgspec.structs.replace(listing, due_at=battle.overdue_at, game=game.id if game else None)


_BATTLE = "campaigns/<slug:slug>/battles/<uuid:battle_id>"
urlpatterns = [
    path("campaigns/<slug:slug>/battles/", endpoint(get=list_battles), name="battles"),
    path(f"{_BATTLE}/", endpoint(get=read_battle), name="battle"),
    path(f"{_BATTLE}/replay/", gzip_page(endpoint(get=read_replay)), name="battle-replay"),
    path(f"{_BATTLE}/summary/", endpoint(get=read_summary), name="battle-summary"),
    path(f"{_BATTLE}/sheet/", endpoint(get=read_sheet), name="battle-sheet"),
]
