"""Returning the world to an earlier snapshot, for a rewind or an Undo.

Nothing is deleted. The later snapshots are marked as undone, and those that still make sense are made again on top.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from uuid import uuid4

from django.db.models import Q, QuerySet
from msgspec.structs import replace

from campaign.models.battles import Battle, ResultReport
from campaign.models.campaigns import Campaign, Mode, new_secret
from campaign.models.history import Snapshot
from campaign.models.orders import SavedOrder, WithdrawnOrder
from campaign.models.packing import unwrap
from campaign.services import jobs, snapshots
from campaign.services.battles import battles
from campaign.services.errors import StaleError
from campaign.services.play import turns
from campaign.services.play.orders import orders_of_turn
from campaign.strategy.edits import (
    AdoptShipDesign,
    AdoptSquadronDesign,
    DeclineDesign,
    Edit,
    ProposeDesign,
    RetireDesign,
    apply_edit,
)
from campaign.strategy.events import Event
from campaign.strategy.orders import Order, replaces
from campaign.strategy.turn import apply_result, open_battles
from campaign.strategy.world import World
from tabletop.errors import InputError


@dataclass(frozen=True)
class Remade:
    """A later change, made again."""

    original: Snapshot
    world: World
    events: Sequence[Event]


@dataclass
class Return:
    """A plan to go back to `target`, whose world is `base`. Make it and carry it out under one lock."""

    target: Snapshot
    base: World
    remade: list[Remade] = field(default_factory=list)
    lost: list[Snapshot] = field(default_factory=list)

    @property
    def world(self) -> World:
        return self.remade[-1].world if self.remade else self.base


def plan_return(campaign: Campaign, target: Snapshot, undoing: Snapshot | None = None) -> Return:
    """Players' designs are always kept. So are the results of other battles, when `undoing` one change."""
    plan = Return(target, snapshots.load_world(target.id))
    previous = target
    for later in campaign.snapshots.live().filter(number__gt=target.number):
        outcome = None
        if later.kind == Snapshot.Kind.DESIGN:
            outcome = _redesign(plan.world, snapshots.load_world(previous.id), snapshots.load_world(later.id))
        elif later.kind == Snapshot.Kind.BATTLE and undoing not in (None, later):
            outcome = _settle_again(plan.world, later.battles_settled.live().get())
        if outcome:
            plan.remade.append(Remade(later, *outcome))
        else:
            plan.lost.append(later)
        previous = later
    return plan


def require_as_seen(campaign: Campaign, seen: int | None) -> None:
    """`seen` is the number of the journal's newest entry when the referee read what would be lost."""
    if seen not in (None, newest_number(campaign)):
        raise StaleError("The campaign has changed since that list was drawn up. Read it again.", place="seen")


def newest_number(campaign: Campaign) -> int:
    return campaign.snapshots.values_list("number", flat=True).get(id=campaign.head_id or 0)


def lost_battles(campaign: Campaign, plan: Return, reopened: Battle | None = None) -> QuerySet[Battle]:
    """The rows that cannot outlive the return. One that the world still waits for gets a new row."""
    after = plan.target.number
    touched = campaign.battles.live().filter(Q(opened_in__number__gt=after) | Q(settled_in__number__gt=after))
    kept = [row.id for row in touched.unsettled() if _is_awaited(plan.world, row)] + ([reopened.id] if reopened else [])
    return touched.exclude(id__in=kept).exclude(settled_in__in=[remade.original for remade in plan.remade])


def mark_undone(campaign: Campaign, plan: Return) -> None:
    campaign.snapshots.filter(number__gt=plan.target.number).update(undone=True)


def append_remade(campaign: Campaign, plan: Return) -> None:
    """Call once the snapshot that goes back is the head, and the lost battles are void."""
    head = campaign.head_id
    for remade in plan.remade:
        old = remade.original
        entry = snapshots.prepare(remade.world, remade.events)
        new = snapshots.append(campaign, entry, Snapshot.Kind(old.kind), author=old.author, reason=old.reason)
        campaign.snapshots.filter(id=new.id).update(author_name=old.author_name, created_at=old.created_at)
        old.battles_settled.live().update(settled_in=new)
        old.battles_opened.live().update(opened_in=new)
    campaign.battles.live().filter(opened_in__undone=True).update(opened_in=head)


def orders_to_keep(campaign: Campaign, plan: Return) -> list[SavedOrder]:
    """The orders of the target's turn and of every later one. A bot writes its own afresh for a turn run again."""
    first = plan.target.turn
    rows = [row for turn in range(first, campaign.turn) for row in orders_of_turn(campaign, turn)]
    rows += SavedOrder.objects.filter(timeline=campaign.timeline_id or 0, turn__gte=campaign.turn)
    bots, first_rerun = battles.bot_factions(campaign), first + (not plan.target.takes_orders)
    return [row for row in rows if row.turn < first_rerun or row.author_id or row.faction not in bots]


def start_timeline(campaign: Campaign, orders: list[SavedOrder]) -> None:
    """Leave behind the old timeline's pages, jobs and Ready marks, and carry over these orders and the open battles."""
    old = campaign.timeline
    assert old is not None
    jobs.cancel(campaign.jobs.exclude(timeline=None))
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


def restore_withdrawn_orders(campaign: Campaign, plan: Return) -> None:
    """Bring back what the lost edits cancelled, unless the faction has since given an order in its place."""
    withdrawn: dict[tuple[int, str], list[WithdrawnOrder]] = defaultdict(list)
    for row in WithdrawnOrder.objects.filter(snapshot__in=plan.lost).select_related("snapshot"):
        withdrawn[row.snapshot.turn, row.faction].append(row)
    for (turn, faction), rows in withdrawn.items():
        place = {"timeline_id": campaign.timeline_id, "turn": turn, "faction": faction}
        saved = list(SavedOrder.objects.filter(**place))
        newer: list[Order] = [unwrap(one.document, Order) for one in saved]
        position = saved[-1].position if saved else -1
        for row in rows:
            order: Order = unwrap(row.document, Order)
            if not any(replaces(one, order) for one in newer):
                position += 1
                SavedOrder.objects.create(**place, position=position, document=row.document, author_id=row.author_id)
                turns.clear_ready(campaign, [faction])


def _redesign(world: World, before: World, after: World) -> tuple[World, Sequence[Event]] | None:
    events: list[Event] = []
    try:
        for change in _design_changes(before, after):
            world, news = apply_edit(world, change)
            events += news
    except InputError:
        return None
    return world, events


def _design_changes(before: World, after: World) -> Iterator[Edit]:
    for key, new in after.factions.items():
        old = before.factions[key]
        for name in sorted({*old.ship_designs, *old.squadron_designs} - {*new.ship_designs, *new.squadron_designs}):
            yield RetireDesign(faction=key, name=name)
        for design in old.proposals:
            if design not in new.proposals and design not in (
                *new.ship_designs.values(),
                *new.squadron_designs.values(),
            ):
                yield DeclineDesign(faction=key, name=design.name)
        for name, ship in new.proposed_ships.items():
            if old.proposed_ships.get(name) != ship:
                yield ProposeDesign(faction=key, ship=ship)
        for name, squadron in new.proposed_squadrons.items():
            if old.proposed_squadrons.get(name) != squadron:
                yield ProposeDesign(faction=key, squadron=squadron)
        for name, ship in new.ship_designs.items():
            if old.ship_designs.get(name) != ship:
                yield AdoptShipDesign(faction=key, design=ship)
        for name, squadron in new.squadron_designs.items():
            if old.squadron_designs.get(name) != squadron:
                yield AdoptSquadronDesign(faction=key, design=squadron)


def _settle_again(world: World, battle: Battle) -> tuple[World, Sequence[Event]] | None:
    result = battles.space_result(battle) if battle.kind == Battle.Kind.SPACE else battles.ground_result(battle)
    if result is None or not _is_awaited(world, battle):
        return None
    accepted = battle.reports.filter(status=ResultReport.Status.ACCEPTED).first()
    return apply_result(world, battle.key, result, loss_dice=accepted.loss_dice if accepted else None)


def _is_awaited(world: World, battle: Battle) -> bool:
    """With the very same forces. Its dice may have been replaced since."""
    frozen = battles.frozen_battle(battle)
    return any(replace(one, seed=frozen.seed) == frozen for one in open_battles(world) if one.key == battle.key)
