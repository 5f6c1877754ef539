"""Writing and withdrawing orders.

Each names the turn and timeline that it was written for, and is stored under the campaign's lock. The turn closes
under the same lock, so an order either counts or is refused.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from uuid import UUID, uuid4

from django.db.models import QuerySet
from msgspec import Struct

from campaign.models.campaigns import Campaign
from campaign.models.history import Snapshot
from campaign.models.orders import SavedOrder
from campaign.models.packing import unwrap, wrap
from campaign.models.users import User
from campaign.services import repeats
from campaign.services.access import Access
from campaign.services.locks import locked, require_in_play, require_orders_open
from campaign.services.views import current_view
from campaign.strategy.orders import Order, check_order, describe_order, orders_to_stay_cancelled, replaces
from tabletop.errors import InputError

MOST_ORDERS = 1000
"""For one faction in one turn."""


class WrittenOrder(Struct, frozen=True):
    id: UUID
    order: Order
    saved_at: datetime


def orders_of(access: Access, faction: str | None = None, turn: int | None = None) -> list[WrittenOrder]:
    """A faction's orders for this turn or a past one, in the order in which they were written."""
    chosen = access.viewpoint(faction)
    rows = orders_of_turn(access.campaign, turn).filter(faction=chosen) if chosen else SavedOrder.objects.none()
    return [_written(row) for row in rows]


def save_order(
    access: Access,
    order: Order,
    *,
    turn: int,
    timeline: int | None = None,
    faction: str | None = None,
    order_id: UUID | None = None,
) -> tuple[WrittenOrder, str]:
    """Check an order against the faction's view and store it, in place of any that it replaces.

    Returns it with its plain words. Saving one order twice with one `order_id` saves once.
    """
    campaign, chosen = access.campaign, access.commanded(faction)
    view, seen_at = current_view(campaign, chosen), campaign.head_id
    with locked(campaign):
        require_orders_open(campaign, turn, timeline)
        require_in_play(campaign, chosen)
        if campaign.head_id != seen_at:
            view = current_view(campaign, chosen)
        rows = list(orders_of_turn(campaign).filter(faction=chosen))
        earlier = [_written(row) for row in rows]
        if any(other.id == order_id and other.order != order for other in earlier):
            order_id = repeats.token_for(order_id, order)
        for place, repeat in enumerate(earlier):
            if repeat.id == order_id:
                return repeat, describe_order(view, repeat.order, [other.order for other in earlier[:place]])
        if len(rows) >= MOST_ORDERS:
            raise InputError(f"A faction may give at most {MOST_ORDERS} orders in a turn.")
        if order_id and SavedOrder.objects.filter(id=order_id).exists():
            raise InputError("That id belongs to an earlier order; give each order a new one.", place="id")
        words = check_order(view, order, [other.order for other in earlier])
        if replaced := [other.id for other in earlier if replaces(order, other.order)]:
            SavedOrder.objects.filter(id__in=replaced).delete()
        position = rows[-1].position + 1 if rows else 0
        for call_off in orders_to_stay_cancelled(view, order, [other.order for other in earlier]):
            _new_row(campaign, chosen, position, call_off, access.user).save(force_insert=True)
            position += 1
        row = _new_row(campaign, chosen, position, order, access.user)
        row.id = order_id or uuid4()
        row.save(force_insert=True)
    return WrittenOrder(row.id, order, row.saved_at), words


def withdraw_order(
    access: Access, order_id: UUID, *, turn: int, timeline: int | None = None, faction: str | None = None
) -> None:
    """Take an order back. Later orders that relied on it stay, and their review says why they will fail."""
    chosen = access.commanded(faction)
    with locked(access.campaign):
        require_orders_open(access.campaign, turn, timeline)
        orders_of_turn(access.campaign).filter(faction=chosen, id=order_id).delete()


def orders_of_turn(campaign: Campaign, turn: int | None = None) -> QuerySet[SavedOrder]:
    """Every faction's rows. Those of a past turn are on the timeline that resolved it."""
    if turn is None or turn == campaign.turn:
        return SavedOrder.objects.filter(timeline=campaign.timeline_id or 0, turn=campaign.turn)
    resolved = campaign.snapshots.live().filter(kind=Snapshot.Kind.ORDERS, turn=turn)
    return SavedOrder.objects.filter(timeline__in=resolved.values("timeline"), turn=turn)


def orders_by_faction(campaign: Campaign) -> dict[str, list[Order]]:
    orders = defaultdict(list)
    for row in orders_of_turn(campaign):
        orders[row.faction].append(_written(row).order)
    return dict(sorted(orders.items()))


def record_orders(campaign: Campaign, faction: str, orders: Sequence[Order]) -> None:
    """Keep a bot's orders with the turn's others. The caller holds the lock."""
    SavedOrder.objects.bulk_create(_new_row(campaign, faction, place, one, None) for place, one in enumerate(orders))


def _new_row(campaign: Campaign, faction: str, position: int, order: Order, author: User | None) -> SavedOrder:
    return SavedOrder(
        timeline_id=campaign.timeline_id or 0,
        turn=campaign.turn,
        faction=faction,
        position=position,
        document=wrap(order),
        author=author,
    )


def _written(row: SavedOrder) -> WrittenOrder:
    return WrittenOrder(row.id, unwrap(row.document, Order), row.saved_at)
