"""A turn's life: orders open, orders close, battles are fought, the turn closes.

The deadline, the last Ready and the referee's button all close orders under the campaign's lock, and only the first
finds them open. The work itself is done by the jobs in `resolution`.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from msgspec import Struct

from campaign.models.battles import Battle
from campaign.models.campaigns import Campaign, Mode
from campaign.models.jobs import Job
from campaign.models.orders import ReadyMark, SavedOrder
from campaign.services import jobs, signals
from campaign.services.access import Access
from campaign.services.announcements import announce
from campaign.services.errors import StaleError
from campaign.services.locks import locked, require_current, require_in_play, require_orders_open
from campaign.services.play import commitments, deadlines
from campaign.strategy.world import World
from tabletop.errors import InputError

Commander = Literal["player", "bot", "nobody"]

_AFTER_MOVEMENT = (70, "Settling any battles, then the accounts")
STEPS = {"resolve-orders": (20, "Moving the fleets"), "engine-battle": _AFTER_MOVEMENT, "close-turn": _AFTER_MOVEMENT}
"""The kinds of job that move a turn on, each with the progress shown while it runs.

Every seat sees it, so a battle shows as the same step as closing: a step of its own would tell that there is one (C14).
"""


class FactionStatus(Struct, frozen=True):
    id: str
    name: str
    commander: Commander
    ready: bool
    eliminated: bool


class TurnStatus(Struct, frozen=True):
    """What every seat may know of the turn. It does not count battles, since the fog hides some."""

    turn: int
    timeline: int
    phase: str
    deadline: datetime | None
    paused: bool
    factions: list[FactionStatus]
    working: bool
    """The site is busy with the turn, and this is worth asking for again in a second."""
    percent: int
    step: str
    stalled: bool
    """A job has failed, and waits for the referee."""


def turn_status(campaign: Campaign) -> TurnStatus:
    turn_jobs = campaign.jobs.filter(timeline=campaign.timeline_id or 0, kind__in=STEPS)
    pending = list(turn_jobs.filter(status__in=[Job.Status.FAILED, *Job.UNFINISHED]))
    at_work = [job for job in pending if job.is_unfinished and not campaign.takes_orders]
    percent, step = max((STEPS[job.kind] for job in at_work), default=(0, ""))
    return TurnStatus(
        turn=campaign.turn,
        timeline=campaign.timeline.number if campaign.timeline else 0,
        phase=campaign.phase,
        deadline=campaign.deadline,
        paused=campaign.paused_at is not None,
        factions=faction_statuses(campaign),
        working=bool(at_work) or (campaign.phase == Campaign.Phase.RESOLVING and not pending),
        percent=percent,
        step=step,
        stalled=any(job.status == Job.Status.FAILED for job in pending) and not campaign.takes_orders,
    )


def faction_statuses(campaign: Campaign) -> list[FactionStatus]:
    ready = set(_ready_marks(campaign).values_list("faction", flat=True))
    commanding = commanders(campaign)
    if bots := {faction for faction, commander in commanding.items() if commander == "bot"}:
        ready |= bots.difference(orders_left(campaign).values_list("faction", flat=True))
    return [
        FactionStatus(
            id=faction["id"],
            name=faction["name"],
            commander=commanding[faction["id"]],
            ready=faction["id"] in ready,
            eliminated=faction.get("eliminated", False),
        )
        for faction in campaign.factions
    ]


def orders_left(campaign: Campaign) -> QuerySet[SavedOrder]:
    """The open turn's orders whose authors have no seat now. A bot would follow them, so it is not Ready meanwhile."""
    if not campaign.takes_orders:
        return SavedOrder.objects.none()
    seated = campaign.seats.current().exclude(user=None).values("user")
    return SavedOrder.objects.filter(timeline=campaign.timeline_id or 0, turn=campaign.turn).exclude(author__in=seated)


def commanders(campaign: Campaign) -> dict[str, Commander]:
    """Who gives each faction's orders. A bot gives way to any person with a seat there."""
    found: dict[str, Commander] = dict.fromkeys(campaign.faction_names, "nobody")
    for faction, user, is_bot in campaign.seats.current().values_list("faction", "user", "is_bot"):
        if faction in found and user is not None and not is_bot:
            found[faction] = "player"
        elif is_bot and found.get(faction) == "nobody":
            found[faction] = "bot"
    return found


def set_ready(
    access: Access, ready: bool = True, *, turn: int, timeline: int | None = None, faction: str | None = None
) -> None:
    campaign, chosen = access.campaign, access.commanded(faction)
    with locked(campaign):
        require_orders_open(campaign, turn, timeline)
        require_in_play(campaign, chosen)
        if ready:
            ReadyMark.objects.get_or_create(timeline=campaign.timeline, turn=turn, faction=chosen)
            close_orders_if_all_ready(campaign)
        else:
            _ready_marks(campaign).filter(faction=chosen).delete()


def resolve_now(access: Access, *, turn: int, timeline: int | None = None) -> None:
    """Close orders without waiting. If they have just closed by another route, there is nothing more to do."""
    access.require_referee()
    with locked(access.campaign):
        require_current(access.campaign, turn, timeline)
        if access.campaign.takes_orders:
            close_orders(access.campaign)


def close_now(access: Access, *, turn: int, timeline: int | None = None) -> None:
    """Open the next turn around the battles that are still to be played (C15)."""
    access.require_referee()
    campaign = access.campaign
    with locked(campaign):
        require_current(campaign, turn, timeline)
        if campaign.phase != Campaign.Phase.BATTLES:
            raise StaleError("This turn's orders have not been resolved yet.")
        if not can_move_on(campaign):
            raise InputError("The last turn cannot close until every battle has a result (C13).")
        if campaign.battles.unsettled().filter(mode=Mode.ENGINE).exists():
            raise InputError("The engine is still fighting. Wait for it, or give its battles to a table.")
        _enqueue_closing(campaign, forced=True)


def clear_ready(campaign: Campaign, factions: Iterable[str]) -> None:
    """Have the turn wait for these factions to look at their orders again. The caller holds the lock."""
    if campaign.takes_orders:
        _ready_marks(campaign).filter(faction__in=list(factions)).delete()


def seats_emptied(campaign: Campaign) -> None:
    """Call, under the lock, after people have left their seats by any route.

    A faction that nobody plays is no longer Ready. Its saved orders stay for the next player, or the referee, to judge.
    """
    clear_ready(campaign, (faction for faction, commander in commanders(campaign).items() if commander != "player"))


def seats_changed(campaign: Campaign) -> None:
    """Call after seating a bot, which may have been all that the turn was waiting for."""
    with locked(campaign):
        close_orders_if_all_ready(campaign)


def open_orders(campaign: Campaign, world: World) -> None:
    """Start taking orders for the head world's turn, or end the campaign. The caller holds the lock."""
    has_ended = world.phase == "finished"
    campaign.phase = Campaign.Phase.ENDED if has_ended else Campaign.Phase.ORDERS
    campaign.deadline = None if has_ended else deadlines.first_deadline(campaign)
    campaign.save(update_fields=["phase", "deadline"])
    jobs.cancel(campaign.jobs.filter(kind__in=["resolve-orders", "close-turn", "rehearse"]))
    commitments.reveal_seeds(campaign, {engagement.turn for engagement in world.engagements.values()})
    if has_ended:
        announce(campaign, "end", "The campaign has ended. Its whole history is now open to every seat.")
        signals.campaign_ended.send(Campaign, campaign=campaign)
    else:
        commitments.commit_to_seed(campaign)
        signals.turn_opened.send(Campaign, campaign=campaign)


def return_to(campaign: Campaign, world: World) -> None:
    """Take up a turn that had closed, at the stage that the head world is in. The caller holds the lock."""
    if world.phase == "orders":
        open_orders(campaign, world)
    else:
        campaign.phase, campaign.deadline = Campaign.Phase.BATTLES, None
        campaign.save(update_fields=["phase", "deadline"])


def close_orders(campaign: Campaign) -> None:
    """The caller holds the lock, and has seen that orders are open."""
    campaign.phase, campaign.deadline = Campaign.Phase.RESOLVING, None
    campaign.save(update_fields=["phase", "deadline"])
    enqueue_resolution(campaign)


def enqueue_resolution(campaign: Campaign) -> None:
    key = f"resolve:{campaign.timeline_id}:{campaign.turn}"
    jobs.enqueue("resolve-orders", {"turn": campaign.turn}, key=key, campaign=campaign, turn_bound=True)


@receiver(signals.resumed)
def close_orders_if_all_ready(campaign: Campaign, **_: object) -> None:
    """An empty seat is never ready, or the first to accept an invitation could run the turn alone."""
    if not campaign.takes_orders or not campaign.resolves_when_ready or campaign.paused_at is not None:
        return
    in_play = [faction for faction in faction_statuses(campaign) if not faction.eliminated]
    if all(faction.ready for faction in in_play) and any(faction.commander == "player" for faction in in_play):
        close_orders(campaign)


def close_turn_if_due(campaign: Campaign) -> None:
    """The caller holds the lock."""
    if is_due_to_close(campaign):
        _enqueue_closing(campaign, forced=False)


def is_due_to_close(campaign: Campaign, *, forced: bool = False) -> bool:
    return can_move_on(campaign) and not awaited_battles(campaign, forced=forced).exists()


def can_move_on(campaign: Campaign) -> bool:
    """Whether orders are resolved, and the rules let the turn close around any open battles. The last may not (C13)."""
    head = campaign.snapshots.filter(id=campaign.head_id or 0)
    return campaign.phase == Campaign.Phase.BATTLES and head.filter(can_close=True).exists()


def awaited_battles(campaign: Campaign, *, forced: bool = False) -> QuerySet[Battle]:
    """A turn always waits for the engine. If the campaign is set to, it also waits for its own battles (C15).

    A battle's turn is the one in which the fighting at its system began, so one that an earlier turn left open is
    not waited for again, and nor is a landing that follows from it, or a game that is held over (C34).
    """
    awaited = Q(mode=Mode.ENGINE)
    if campaign.waits_for_battles and not forced:
        awaited |= Q(turn=campaign.turn) & ~Q(plan=Battle.Plan.HELD)
    return campaign.battles.unsettled().filter(awaited)


def meet_deadline(campaign: Campaign) -> None:
    """Close orders if the deadline has come, unless it came while the site was down."""
    with locked(campaign):
        is_running = campaign.takes_orders and campaign.paused_at is None
        is_due = is_running and campaign.deadline is not None and campaign.deadline <= timezone.now()
        if is_due and not deadlines.grant_grace(campaign):
            close_orders(campaign)


def _enqueue_closing(campaign: Campaign, *, forced: bool) -> None:
    # The key names the head, so a job that is about to give up on an older one cannot stand in for this.
    payload = {"turn": campaign.turn, "forced": forced}
    jobs.enqueue("close-turn", payload, key=f"close:{campaign.head_id}:{forced}", campaign=campaign, turn_bound=True)


def _ready_marks(campaign: Campaign) -> QuerySet[ReadyMark]:
    return ReadyMark.objects.filter(timeline=campaign.timeline_id or 0, turn=campaign.turn)
