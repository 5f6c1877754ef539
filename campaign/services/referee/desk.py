"""All that a referee must know to keep a campaign moving, gathered for one page."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal
from uuid import UUID

from django.db.models import Count, Q, QuerySet
from django.http import Http404
from django.template.defaultfilters import pluralize
from msgspec import Struct

from campaign.models.battles import Battle
from campaign.models.campaigns import Campaign, Mode
from campaign.models.ground import GroundPack
from campaign.models.jobs import Job
from campaign.services import jobs
from campaign.services.access import Access, visible_battles
from campaign.services.accounts.invitations import open_invitations
from campaign.services.accounts.seating import seats_of
from campaign.services.battles import battles, result_history
from campaign.services.battles.prospects import prospects_of
from campaign.services.play import turns
from campaign.services.play.orders import orders_of_turn
from campaign.services.referee.approvals import waiting_designs
from campaign.services.referee.undo import undoable
from campaign.services.snapshots import head_world
from campaign.services.views import last_resolved_turn
from campaign.strategy.prospects import Prospect

_TASKS = {
    "resolve-orders": "Resolving the orders",
    "engine-battle": "Fighting a battle",
    "close-turn": "Closing the turn",
    "mail": "Sending a mail",
    "webhook": "Posting to Discord",
}
_NOTICES = ("mail", "webhook")


class DeskFaction(Struct, frozen=True):
    id: str
    name: str
    colour: str
    emblem: str
    commander: turns.Commander
    players: list[str]
    ready: bool
    eliminated: bool
    orders: int | None
    """How many it has saved; unset behind the fog."""


class DeskBattle(Struct, frozen=True):
    id: UUID
    title: str
    kind: Battle.Kind
    turn: int
    sides: list[str]
    status: Battle.Status
    mode: Mode
    modes: list[Mode]
    due_at: datetime | None
    game_night: datetime | None
    holds_up_turn: bool
    undo: int | None = None
    """The number in the journal of its result, while that can be undone. Unset behind the fog."""
    awaits_correction: bool = False
    """It is held as disputed only because a referee undid its result."""
    prospect: Prospect | None = None
    """The size, odds and stakes of an open battle. Unset behind the fog, which hides the enemy's strength."""


class FailedJob(Struct, frozen=True):
    id: UUID
    task: str
    cause: str
    failures: int
    gave_up: bool
    is_notice: bool


class Need(Struct, frozen=True):
    """Something that waits for a referee."""

    code: Literal[
        "dispute", "hidden-dispute", "held-pack", "hidden-pack", "empty-seat", "orders-left", "hidden-orders", "designs"
    ]
    text: str
    battle: UUID | None = None
    faction: str | None = None


class Desk(Struct, frozen=True):
    """`battles` are those still open; `settled` are those settled in or since the last resolved turn."""

    status: turns.TurnStatus
    sees_all: bool
    factions: list[DeskFaction]
    battles: list[DeskBattle]
    settled: list[DeskBattle]
    needs: list[Need]
    failed_jobs: list[FailedJob]
    can_move_on: bool
    """The turn's orders are resolved, and it is not the last, so it may close around its open battles."""
    winners: list[str]
    """Their names, once the campaign has ended."""


def desk(access: Access) -> Desk:
    access.require_referee()
    campaign = access.campaign
    status, can_move_on = turns.turn_status(campaign), turns.can_move_on(campaign)
    awaited = turns.awaited_battles(campaign) if can_move_on else campaign.battles.unsettled()
    holding_up = set(awaited.values_list("id", flat=True)) if status.phase == Campaign.Phase.BATTLES else set()
    recent = Q(status__in=Battle.UNSETTLED) | Q(settled_in__turn__gte=last_resolved_turn(campaign) or 1)
    rows = list(visible_battles(access).filter(recent))
    results = dict(undoable(campaign).values_list("id", "number")) if access.sees_all else {}
    prospects = prospects_of(campaign.battles.unsettled()) if access.sees_all else {}
    return Desk(
        status=status,
        sees_all=access.sees_all,
        factions=_factions(access, status),
        battles=[
            _battle(row, row.id in holding_up, prospect=prospects.get(row.id)) for row in rows if row.is_unsettled
        ],
        settled=[_battle(row, False, results.get(row.settled_in_id or 0)) for row in rows if not row.is_unsettled],
        needs=[
            *_disputes(access, rows),
            *_held_packs(access, rows),
            *_empty_seats(access, status),
            *_orders_left(access, status),
            *_designs(access),
        ],
        failed_jobs=[_failure(access, job) for job in _failed_jobs(access)],
        can_move_on=can_move_on,
        winners=_winners(campaign),
    )


def retry_job(access: Access, job_id: UUID) -> None:
    access.require_referee()
    job = _failed_jobs(access).filter(id=job_id).first()
    if job is None:
        raise Http404
    jobs.retry(job)


def dismiss_failed_notices(access: Access) -> None:
    """Give up on mail and posts that failed. A turn's own work can only be retried."""
    access.require_referee()
    jobs.cancel(_failed_jobs(access).filter(kind__in=_NOTICES))


def _factions(access: Access, status: turns.TurnStatus) -> list[DeskFaction]:
    campaign = access.campaign
    people = list(seats_of(campaign).exclude(user=None))
    saved = dict(orders_of_turn(campaign).order_by().values_list("faction").annotate(Count("id")))
    return [
        DeskFaction(
            id=faction.id,
            name=faction.name,
            colour=look["colour"],
            emblem=look["emblem"],
            commander=faction.commander,
            players=[str(seat.user) for seat in people if seat.faction == faction.id],
            ready=faction.ready,
            eliminated=faction.eliminated,
            orders=saved.get(faction.id, 0) if access.can_see(faction.id) else None,
        )
        for faction, look in zip(status.factions, campaign.factions, strict=True)
    ]


def _winners(campaign: Campaign) -> list[str]:
    outcome = head_world(campaign).outcome if campaign.has_ended else None
    return [campaign.faction_names[faction] for faction in outcome.winners] if outcome else []


def _battle(row: Battle, holds_up_turn: bool, undo: int | None = None, prospect: Prospect | None = None) -> DeskBattle:
    return DeskBattle(
        id=row.id,
        title=row.title,
        kind=Battle.Kind(row.kind),
        turn=row.turn,
        sides=row.sides,
        status=Battle.Status(row.status),
        mode=Mode(row.mode),
        modes=battles.modes_for(row) if row.is_unsettled else [],
        due_at=row.overdue_at,
        game_night=row.game_night,
        holds_up_turn=holds_up_turn,
        undo=undo,
        awaits_correction=row.awaits_correction,
        prospect=prospect,
    )


def _disputes(access: Access, visible: list[Battle]) -> Iterator[Need]:
    disputed = [battle for battle in visible if battle.status == Battle.Status.DISPUTED]
    for battle in disputed:
        objections = result_history.objections(battle, result_history.standing_report(battle))
        said = "".join(f" {one.by} objects: “{one.text}”" for one in objections)
        state = "was undone, and waits for a correction" if battle.awaits_correction else "is in dispute"
        yield Need("dispute", f"{battle.title}: the result {state}.{said}", battle.id)
    if not access.sees_all and access.campaign.battles.filter(status=Battle.Status.DISPUTED).count() > len(disputed):
        yield Need("hidden-dispute", "A result is disputed behind the fog. Announce a look to rule on it.")


def _held_packs(access: Access, visible: list[Battle]) -> Iterator[Need]:
    """A pack is made when it is first opened, so one that nobody has opened is held if its battle's rules say so."""
    waiting = access.campaign.battles.unsettled().filter(kind=Battle.Kind.GROUND, mode=Mode.TABLE)
    released = dict(GroundPack.objects.filter(battle__in=waiting).values_list("battle", "released"))
    held = [
        battle
        for battle in waiting.exclude(id__in=[key for key, is_out in released.items() if is_out])
        if battle.id in released or battles.zone_battle(battle).battle.rules.hold_briefings
    ]
    for battle in held:
        if battle in visible:
            yield Need("held-pack", f"{battle.title}: the briefings wait for you to release them.", battle.id)
    if any(battle not in visible for battle in held):
        yield Need("hidden-pack", "Briefings wait behind the fog. Announce a look to release them.")


def _empty_seats(access: Access, status: turns.TurnStatus) -> Iterator[Need]:
    empty = [faction for faction in status.factions if faction.commander == "nobody" and not faction.eliminated]
    if not empty or access.campaign.has_ended:
        return
    invited = {invitation.faction for invitation in open_invitations(access.campaign)}
    for faction in empty:
        waiting = " Its invitation has not been used yet." if faction.id in invited else ""
        yield Need("empty-seat", f"Nobody plays {faction.name}.{waiting}", faction=faction.id)


def _orders_left(access: Access, status: turns.TurnStatus) -> Iterator[Need]:
    """Those that a referee wrote for an empty seat are no news."""
    campaign = access.campaign
    unplayed = [faction for faction in status.factions if faction.commander != "player"]
    if not unplayed or not campaign.takes_orders:
        return
    counts = dict(turns.orders_left(campaign).order_by().values_list("faction").annotate(Count("id")))
    for faction in unplayed:
        if faction.id in counts and not access.sees_all:
            text = f"The last player of {faction.name} left orders, which will still run."
            yield Need("hidden-orders", f"{text} Announce a look to read or discard them.")
        elif count := counts.get(faction.id):
            text = f"The last player of {faction.name} left {count} order{pluralize(count)}, which will still run."
            yield Need("orders-left", text, faction=faction.id)


def _designs(access: Access) -> Iterator[Need]:
    if count := len(waiting_designs(access.campaign)):
        subject = (
            f"{count} design{pluralize(count, ' waits,s wait')}" if access.sees_all else "Designs wait behind the fog"
        )
        yield Need("designs", f"{subject} for your approval.")


def _failed_jobs(access: Access) -> QuerySet[Job]:
    """A job that a player started, such as a forecast, is that player's business."""
    return jobs.failed_jobs(access.campaign).filter(Q(owner=None) | Q(owner=access.user))


def _failure(access: Access, job: Job) -> FailedJob:
    is_plain = access.sees_all or job.kind in _NOTICES
    return FailedJob(
        id=job.id,
        task=_TASKS.get(job.kind, job.kind.replace("-", " ").capitalize()),
        cause=job.error if is_plain else "The cause may hold secrets. Announce a look behind the fog to read it.",
        failures=job.failures,
        gave_up=job.status == Job.Status.FAILED,
        is_notice=job.kind in _NOTICES,
    )
