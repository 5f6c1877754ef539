"""Online battles: a campaign's, and one-offs. Each reply holds one side's knowledge alone."""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from django.urls import path, reverse
from django.views.decorators.gzip import gzip_page
from msgspec import Meta, Struct

from campaign.api.base import ApiRequest, Page, PageQuery, endpoint, paginate, status
from campaign.api.battles import SheetQuery, SideQuery
from campaign.models.online import Game
from campaign.services.addresses import shareable_link
from campaign.services.battles.battle_summaries import BattleSummary, summarise
from campaign.services.battles.ship_cards import ShipCard, ship_card
from campaign.services.battles.shown_replays import ShownReplay, show_replay
from campaign.services.online import commanding, one_offs, reading
from campaign.services.online.access import game_access
from campaign.services.online.aids import Manoeuvre
from campaign.services.online.games import setup_of
from campaign.services.shipyard.chosen_forces import Forces, setup_for


class StateQuery(SideQuery, frozen=True, kw_only=True):
    since: Annotated[int, Meta(ge=0, description="How many frames you already have.")] = 0


class OrderQuery(SideQuery, frozen=True, kw_only=True):
    ship: str
    order: Annotated[str, Meta(max_length=100, description="As written at a table, such as P2+4.")]


class NewOneOff(one_offs.Terms, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Sending one `token` twice starts one battle."""

    forces: Forces
    token: UUID | None = None


class OneOff(Struct, frozen=True):
    """`invitation` is the link that seats the second player, until it has been used."""

    id: UUID
    title: str
    status: Game.Status
    turn: int
    awaits_you: bool
    invitation: str | None
    created_at: datetime


class Invitation(Struct, frozen=True, forbid_unknown_fields=True):
    secret: Annotated[str, Meta(description="The last part of the invitation's link.")]


class GivenAnswer(Struct, frozen=True, forbid_unknown_fields=True):
    """`number` is the decision's. With `finish_turn`, the captain makes this turn's other decisions."""

    number: int
    answer: dict[str, Any]
    finish_turn: bool = False


class Handover(Struct, frozen=True, forbid_unknown_fields=True):
    by_captain: bool


class Clock(Struct, frozen=True, forbid_unknown_fields=True):
    decision_minutes: Annotated[int, Meta(description="0 is no limit.")]


def list_one_offs(request: ApiRequest, query: PageQuery) -> Page[OneOff]:
    """The one-off battles that you set up or joined, newest first."""
    return paginate(request, query, one_offs.one_offs(request.user), lambda game: _one_off(request, game))


@status(201)
def start_one_off(request: ApiRequest, body: NewOneOff) -> OneOff:
    """Start a battle outside any campaign."""
    game_id = one_offs.start(request.user, setup_for(request.user, body.forces), body, body.token)
    return _one_off(request, one_offs.one_offs(request.user).get(id=game_id))


def join_one_off(request: ApiRequest, body: Invitation) -> OneOff:
    """Take the side that you were invited to."""
    game_id = one_offs.join(request.user, body.secret)
    return _one_off(request, one_offs.one_offs(request.user).get(id=game_id))


def delete_one_off(request: ApiRequest, game_id: UUID) -> None:
    """Delete a one-off battle that you set up."""
    one_offs.delete(game_access(request.user, game_id))


def read_game(request: ApiRequest, game_id: UUID, query: StateQuery) -> reading.SideState:
    """What your side has seen, and the decision that waits for it with the captain's suggestion."""
    return reading.side_state(game_access(request.user, game_id, query.side), query.since)


def read_progress(request: ApiRequest, game_id: UUID, query: SideQuery) -> reading.Progress:
    """Poll this, and read the game again when it changes."""
    return reading.progress(game_access(request.user, game_id, query.side))


def give_answer(request: ApiRequest, game_id: UUID, query: StateQuery, body: GivenAnswer) -> reading.SideState:
    """Answer the open decision. A stale or repeated answer gets 409 and changes nothing."""
    access = game_access(request.user, game_id, query.side)
    commanding.answer(access, body.number, body.answer, finish_turn=body.finish_turn)
    return read_game(request, game_id, query)


def hand_over(request: ApiRequest, game_id: UUID, query: StateQuery, body: Handover) -> reading.SideState:
    """Give the rest of the battle to the computer captain, or take it back."""
    commanding.set_captain(game_access(request.user, game_id, query.side), body.by_captain)
    return read_game(request, game_id, query)


def set_clock(request: ApiRequest, game_id: UUID, query: StateQuery, body: Clock) -> reading.SideState:
    """Set the time that each side has for a decision. For a referee, or the owner of a one-off."""
    commanding.set_clock(game_access(request.user, game_id, query.side), body.decision_minutes)
    return read_game(request, game_id, query)


def plot_order(request: ApiRequest, game_id: UUID, query: OrderQuery) -> Manoeuvre:
    """Where a written order would take one of your ships, or why it is illegal. Nothing is saved."""
    return reading.read_order(game_access(request.user, game_id, query.side), query.ship, query.order)


def read_replay(request: ApiRequest, game_id: UUID, query: SideQuery) -> ShownReplay:
    """The battle so far, as one side saw it."""
    access = game_access(request.user, game_id, query.side)
    return show_replay(reading.replay_so_far(access), setup_of(access.game).scenario)


def read_summary(request: ApiRequest, game_id: UUID, query: SideQuery) -> BattleSummary:
    """Each force's losses and the damage that it has dealt, as one side saw it."""
    access = game_access(request.user, game_id, query.side)
    return summarise(reading.replay_so_far(access), setup_of(access.game).scenario)


def read_sheet(request: ApiRequest, game_id: UUID, query: SheetQuery) -> ShipCard:
    """A ship's record sheet and arcs as at one frame."""
    access = game_access(request.user, game_id, query.side)
    return ship_card(reading.replay_so_far(access), setup_of(access.game), query.ship, query.frame)


def _one_off(request: ApiRequest, game: Game) -> OneOff:
    commands = list(game.commands.all())
    is_open = game.invitation and any(command.user_id is None for command in commands)
    return OneOff(
        id=game.id,
        title=game.title,
        status=game.state,
        turn=game.turn,
        awaits_you=any(command.asked and command.user_id == request.user.id for command in commands),
        invitation=shareable_link(request, reverse("online:join", args=[game.invitation])) if is_open else None,
        created_at=game.created_at,
    )


_GAME = "games/<uuid:game_id>"
# Compression can give away a secret that is sent beside a stranger's words (BREACH). So it is only for replays and
# states, which hold no token or invitation and echo nothing from the request.
urlpatterns = [
    path("games/", endpoint(get=list_one_offs, post=start_one_off), name="online-one-offs"),
    path("games/join/", endpoint(post=join_one_off), name="online-join"),
    path(f"{_GAME}/", gzip_page(endpoint(get=read_game, delete=delete_one_off)), name="online"),
    path(f"{_GAME}/progress/", endpoint(get=read_progress), name="online-progress"),
    path(f"{_GAME}/answer/", gzip_page(endpoint(post=give_answer)), name="online-answer"),
    path(f"{_GAME}/captain/", gzip_page(endpoint(post=hand_over)), name="online-captain"),
    path(f"{_GAME}/clock/", gzip_page(endpoint(post=set_clock)), name="online-clock"),
    path(f"{_GAME}/plot/", endpoint(get=plot_order), name="online-plot"),
    path(f"{_GAME}/replay/", gzip_page(endpoint(get=read_replay)), name="online-replay"),
    path(f"{_GAME}/summary/", endpoint(get=read_summary), name="online-summary"),
    path(f"{_GAME}/sheet/", endpoint(get=read_sheet), name="online-sheet"),
]
