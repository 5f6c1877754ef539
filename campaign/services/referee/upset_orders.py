"""What a change to the world does to the orders that are already saved for the turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from campaign.models.campaigns import Campaign
from campaign.models.history import Snapshot
from campaign.models.orders import SavedOrder, WithdrawnOrder
from campaign.models.packing import unwrap
from campaign.services.play import turns
from campaign.services.play.orders import orders_of_turn
from campaign.strategy.edits import Edit
from campaign.strategy.events import Edited, Event
from campaign.strategy.orders import Order, Review, review_orders
from campaign.strategy.steps.log import Log
from campaign.strategy.view import bare_view
from campaign.strategy.world import World


@dataclass(frozen=True)
class Upset:
    """An order that worked before the change, in the words that it had then."""

    row: SavedOrder
    words: str
    refusal: str | None
    """Why it will now fail. With None it is cancelled instead."""


def find_upsets(campaign: Campaign, before: World, after: World, edit: Edit | None = None) -> list[Upset]:
    """The caller holds the lock. Only an `edit` cancels orders."""
    if (before.phase, after.phase, before.turn) != ("orders", "orders", after.turn):
        return []
    found = []
    for faction, rows in groupby(orders_of_turn(campaign), attrgetter("faction")):
        if faction in before.factions and faction in after.factions:
            found += _upsets(list(rows), _reviewer(before, faction), _reviewer(after, faction), edit)
    return found


def news_of(upsets: Sequence[Upset], turn: int) -> list[Event]:
    log = Log(turn)
    for upset in upsets:
        fate = f"will now fail, as {upset.refusal}" if upset.refusal else "is cancelled"
        words = f"After the referee's change, this order {fate}: {upset.words}"
        log.tell(Edited(change=words), (upset.row.faction,))
    return log.events


def settle_upsets(campaign: Campaign, upsets: Sequence[Upset], snapshot: Snapshot) -> None:
    """File the cancelled orders with the edit, and have the turn wait for the factions whose plans have changed."""
    cancelled = [upset.row for upset in upsets if upset.refusal is None]
    WithdrawnOrder.objects.bulk_create(
        WithdrawnOrder(snapshot=snapshot, faction=row.faction, document=row.document, author_id=row.author_id)
        for row in cancelled
    )
    SavedOrder.objects.filter(id__in=[row.id for row in cancelled]).delete()
    turns.clear_ready(campaign, {upset.row.faction for upset in upsets})


_Reviewer = Callable[[list[Order]], list[Review]]


def _reviewer(world: World, faction: str) -> _Reviewer:
    view = bare_view(world, faction)
    return lambda orders: review_orders(view, orders)


def _upsets(rows: list[SavedOrder], before: _Reviewer, after: _Reviewer, edit: Edit | None) -> list[Upset]:
    orders: list[Order] = [unwrap(row.document, Order) for row in rows]
    standing = {place: order for place, order in enumerate(orders) if not (edit and edit.cancels(order))}
    now = dict(zip(standing, after(list(standing.values())), strict=True))
    upsets = []
    for place, was in enumerate(before(orders)):
        if place not in now:
            upsets.append(Upset(rows[place], was.words, None))
        elif now[place].refusal and not was.refusal:
            upsets.append(Upset(rows[place], was.words, None if edit and edit.takes_away else now[place].refusal))
    return upsets
