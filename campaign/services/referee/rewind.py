"""Going back to an earlier turn. Nothing is deleted: what is undone is marked, and a new timeline begins."""

from hashlib import sha256
from uuid import uuid4

from django.db.models import Q, QuerySet

from campaign.models.campaigns import Campaign, Mode, new_secret
from campaign.models.history import Snapshot
from campaign.models.orders import SavedOrder
from campaign.services import battles, jobs, snapshots
from campaign.services.access import Access
from campaign.services.announcements import announce, checked_reason
from campaign.services.errors import StaleError
from campaign.services.locks import locked
from campaign.services.setup.campaigns import match_seats
from campaign.services.turn import commitments, new_dice, turns
from campaign.services.turn.orders import orders_of_turn
from spacebattle.errors import InputError


def journal(access: Access) -> QuerySet[Snapshot]:
    """Every change to the world, newest first, undone ones too. It names battles, so it is behind the fog."""
    access.require_sight()
    return access.campaign.snapshots.defer("world").select_related("author", "timeline").reverse()


def rewind(access: Access, turn: int, reason: str, *, timeline: int | None = None) -> None:
    """Reopen a turn as it stood when its orders closed. Those orders come back, to be changed; Ready marks do not.

    `timeline` is the one on the referee's page, so a repeat is refused.
    """
    access.require_referee()
    campaign, reason = access.campaign, checked_reason(reason)
    with locked(campaign):
        if campaign.timeline is None:
            raise StaleError("The campaign has not begun.")
        if timeline is not None and timeline != campaign.timeline.number:
            raise StaleError(f"The campaign has just been rewound, to turn {campaign.turn}.")
        reachable = 1 <= turn <= campaign.turn
        target = campaign.snapshots.live().filter(turn=turn, takes_orders=True).last() if reachable else None
        if target is None:
            raise InputError(f"Choose a turn from 1 to {campaign.turn}.", place="turn")
        orders = list(orders_of_turn(campaign, turn))
        _undo_after(campaign, target)
        _start_timeline(campaign, orders)
        earlier = snapshots.load_world(target.id)
        world = new_dice.with_unpublished_dice(campaign, earlier)
        entry = snapshots.prepare(world, with_views=True)
        snapshots.append(campaign, entry, Snapshot.Kind.REWIND, author=access.user, reason=reason)
        match_seats(campaign)
        battles.match_battles(campaign, world)
        if commitments.replace_revealed_seeds(campaign, turn) or world != earlier:
            dice = "The seeds that had been revealed are replaced, so those turns have new dice."
        else:
            dice = "The dice are unchanged."
        announce(campaign, "rewind", f"The campaign was rewound to turn {turn}. {dice} Reason: {reason}", access.user)
        turns.open_orders(campaign, world)


def _undo_after(campaign: Campaign, target: Snapshot) -> None:
    campaign.snapshots.filter(number__gt=target.number).update(undone=True)
    jobs.cancel(campaign.jobs.exclude(timeline=None))
    battles.void(campaign.battles.live().filter(Q(opened_in__undone=True) | Q(settled_in__undone=True)))


def _start_timeline(campaign: Campaign, orders: list[SavedOrder]) -> None:
    """Carry the reopened turn's orders over, and the battles that were open then and still are."""
    old = campaign.timeline
    assert old is not None
    # Every seat may export a campaign that has ended, and so may know the old secret.
    secret = new_secret() if campaign.has_ended else sha256(f"{old.secret}/rewind".encode()).hexdigest()
    campaign.timeline = new = campaign.timelines.create(number=old.number + 1, secret=secret)
    campaign.save(update_fields=["timeline"])
    for order in orders:
        order.id, order.timeline = uuid4(), new
    SavedOrder.objects.bulk_create(orders)
    campaign.battles.unsettled().update(timeline=new)
    for battle in campaign.battles.unsettled().filter(mode=Mode.ENGINE):
        battles.enqueue_engine(campaign, battle)
