"""Going back to an earlier turn, or to the start of this one, on a new timeline."""

from django.db.models import QuerySet

from campaign.models.history import Snapshot
from campaign.services import snapshots
from campaign.services.access import Access
from campaign.services.announcements import announce, checked_reason
from campaign.services.battles import battles
from campaign.services.campaigns import match_seats
from campaign.services.errors import StaleError
from campaign.services.locks import locked
from campaign.services.play import commitments, turns
from campaign.services.referee import going_back
from campaign.services.referee.consequences import Consequences, consequences
from campaign.services.referee.going_back import Return
from campaign.services.resolution import new_dice
from tabletop.errors import InputError

_RETRACINGS = (Snapshot.Kind.REWIND, Snapshot.Kind.UNDO, Snapshot.Kind.DICE)
"""Going back past one of these takes nothing away."""


def journal(access: Access) -> QuerySet[Snapshot]:
    """Every change to the world, newest first, undone ones too. It names battles, so it is behind the fog."""
    access.require_sight()
    return access.campaign.snapshots.defer("world").select_related("author", "timeline").reverse()


def preview_rewind(access: Access, turn: int, *, to_start: bool = False) -> Consequences:
    access.require_referee()
    return consequences(access, _plan(access, turn, to_start), is_rewind=True)


def rewind(
    access: Access,
    turn: int,
    reason: str,
    *,
    to_start: bool = False,
    timeline: int | None = None,
    seen: int | None = None,
) -> None:
    """Reopen a turn as it stood when its orders closed or, with `to_start`, before any of its edits.

    Its orders come back, to be changed, and each later turn's as that turn opens. Ready marks do not. `timeline` is
    the one on the referee's page, so a repeat is refused.
    """
    access.require_referee()
    campaign, reason = access.campaign, checked_reason(reason)
    with locked(campaign):
        if timeline is not None and campaign.timeline and timeline != campaign.timeline.number:
            raise StaleError(f"The campaign has just been rewound, to turn {campaign.turn}.")
        plan = _plan(access, turn, to_start)
        going_back.require_as_seen(campaign, seen)
        orders = going_back.orders_to_keep(campaign, plan)
        battles.void(going_back.lost_battles(campaign, plan))
        going_back.mark_undone(campaign, plan)
        going_back.start_timeline(campaign, orders)
        entry = snapshots.prepare(plan.base, with_views=True)
        snapshots.append(campaign, entry, Snapshot.Kind.REWIND, author=access.user, reason=reason)
        going_back.append_remade(campaign, plan)
        going_back.restore_withdrawn_orders(campaign, plan)
        match_seats(campaign)
        world = new_dice.keep_battles_on_current_seeds(campaign, plan.world, sealed=True)
        battles.match_battles(campaign, world)
        if commitments.replace_revealed_seeds(campaign, turn) or world != plan.world:
            dice = "The seeds that had been revealed are replaced, so those turns have new dice."
        else:
            dice = "The dice are unchanged."
        place = f"the start of turn {turn}" if to_start else f"turn {turn}"
        announce(campaign, "rewind", f"The campaign was rewound to {place}. {dice} Reason: {reason}", access.user)
        turns.open_orders(campaign, world)


def _plan(access: Access, turn: int, to_start: bool) -> Return:
    campaign = access.campaign
    if campaign.timeline is None:
        raise StaleError("The campaign has not begun.")
    if not 1 <= turn <= campaign.turn:
        raise InputError(f"Choose a turn from 1 to {campaign.turn}.", place="turn")
    open_for_orders = campaign.snapshots.live().filter(turn=turn, takes_orders=True)
    target = open_for_orders.earliest("number") if to_start else open_for_orders.latest("number")
    plan = going_back.plan_return(campaign, target)
    if campaign.takes_orders and all(entry.kind in _RETRACINGS for entry in plan.lost):
        if to_start:
            raise InputError(f"Turn {turn} has no edit to take back, so a rewind would undo nothing.")
        raise InputError(f"Turn {turn} is still taking orders. To take back its edits, rewind to its start.")
    return plan
