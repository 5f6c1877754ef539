"""A faction's view of the campaign, its orders and the turn."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

import msgspec
from django.urls import path

from campaign.api.base import ApiRequest, endpoint, status
from campaign.services import views
from campaign.services.access import Access, access_to
from campaign.services.play import orders, turns
from campaign.strategy.orders import Order, check_order, planned_view, review_orders
from campaign.strategy.orders.advice import Slip, warnings
from campaign.strategy.view import FactionView
from tabletop.errors import InputError

Faction = Annotated[str, msgspec.Meta(description="For a referee: the faction meant. By default, your own.")]
Number = Annotated[int, msgspec.Meta(ge=1, le=1_000_000)]


class Viewpoint(msgspec.Struct, frozen=True, kw_only=True):
    faction: Faction = ""
    turn: Annotated[Number, msgspec.Meta(description="A past turn, as it stood when its orders closed.")] | None = None


class ViewQuery(Viewpoint, frozen=True, kw_only=True):
    planned: Annotated[bool, msgspec.Meta(description="Show the forces as the saved orders leave them.")] = False


class ForTurn(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What is written for another turn or timeline than the present one is refused with 409."""

    turn: Number
    timeline: Number | None = None
    faction: Faction = ""


class NewOrder(ForTurn, frozen=True, kw_only=True):
    order: Order
    id: Annotated[UUID, msgspec.Meta(description="Any new UUID. Sending it again saves nothing more.")] | None = None


class Readiness(ForTurn, frozen=True, kw_only=True):
    ready: bool = True


class OrderToCheck(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    order: Order
    faction: Faction = ""


class OrderInWords(msgspec.Struct, frozen=True):
    words: str


class ReviewedOrder(msgspec.Struct, frozen=True):
    """`refusal` says why it will fail, if withdrawing an earlier order or a referee's edit has spoilt it."""

    id: UUID
    order: Order
    saved_at: datetime
    words: str
    refusal: str | None = None


class OrderSheet(msgspec.Struct, frozen=True):
    turn: int
    orders: list[ReviewedOrder]
    warnings: list[Slip]


def read_view(request: ApiRequest, slug: str, query: ViewQuery) -> FactionView:
    """All that your faction knows. A referee who plays no faction gets the unfogged view."""
    access = access_to(request.user, slug)
    view = views.view_of(access, query.faction, query.turn)
    if query.planned and view.viewer and view.phase == "orders":
        return planned_view(view, _saved(access, view))
    return view


def read_orders(request: ApiRequest, slug: str, query: Viewpoint) -> OrderSheet:
    """The orders of a turn in plain words, and the likely slips among them."""
    access = access_to(request.user, slug)
    view = _faction_view(access, query.faction, query.turn)
    written = orders.orders_of(access, view.viewer, view.turn)
    plain, is_open = [one.order for one in written], view.phase == "orders"
    reviews = review_orders(view if is_open else views.view_at_orders(access, view.viewer), plain)
    return OrderSheet(
        view.turn,
        [
            ReviewedOrder(one.id, one.order, one.saved_at, review.words, review.refusal)
            for one, review in zip(written, reviews, strict=True)
        ],
        warnings(view, plain) if is_open else [],
    )


@status(201)
def add_order(request: ApiRequest, slug: str, body: NewOrder) -> ReviewedOrder:
    """Check an order and save it, in place of any that it replaces. It counts whether or not you press Ready."""
    written, words = orders.save_order(
        access_to(request.user, slug),
        body.order,
        turn=body.turn,
        timeline=body.timeline,
        faction=body.faction,
        order_id=body.id,
    )
    return ReviewedOrder(written.id, written.order, written.saved_at, words)


def try_order(request: ApiRequest, slug: str, body: OrderToCheck) -> OrderInWords:
    """Check an order without saving it."""
    access = access_to(request.user, slug)
    view = _faction_view(access, body.faction)
    return OrderInWords(check_order(view, body.order, _saved(access, view) if view.phase == "orders" else []))


def withdraw_order(request: ApiRequest, slug: str, order_id: UUID, query: ForTurn) -> None:
    """Take an order back."""
    access = access_to(request.user, slug)
    orders.withdraw_order(access, order_id, turn=query.turn, timeline=query.timeline, faction=query.faction)


def read_turn(request: ApiRequest, slug: str) -> turns.TurnStatus:
    """Who is ready, the deadline, and the turn's progress. Ask again each second while `working` is true."""
    return turns.turn_status(access_to(request.user, slug).campaign)


def set_ready(request: ApiRequest, slug: str, body: Readiness) -> turns.TurnStatus:
    """Say that your faction has finished its orders, or has not after all."""
    access = access_to(request.user, slug)
    turns.set_ready(access, body.ready, turn=body.turn, timeline=body.timeline, faction=body.faction)
    return turns.turn_status(access.campaign)


def _faction_view(access: Access, faction: str, turn: int | None = None) -> FactionView:
    if access.viewpoint(faction) is None:
        raise InputError("you play no faction, so name one", place="faction")
    return views.view_of(access, faction, turn)


def _saved(access: Access, view: FactionView) -> list[Order]:
    return [one.order for one in orders.orders_of(access, view.viewer, view.turn)]


urlpatterns = [
    path("campaigns/<slug:slug>/view/", endpoint(get=read_view), name="view"),
    path("campaigns/<slug:slug>/orders/", endpoint(get=read_orders, post=add_order), name="orders"),
    path("campaigns/<slug:slug>/orders/check/", endpoint(post=try_order), name="order-check"),
    path("campaigns/<slug:slug>/orders/<uuid:order_id>/", endpoint(delete=withdraw_order), name="order"),
    path("campaigns/<slug:slug>/turn/", endpoint(get=read_turn), name="turn"),
    path("campaigns/<slug:slug>/ready/", endpoint(put=set_ready), name="ready"),
]
