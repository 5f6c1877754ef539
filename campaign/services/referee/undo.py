"""Taking back one edit or one battle's result, with no need to run the turn's orders again."""

from django.db.models import Max, QuerySet
from django.http import Http404

from campaign.models.battles import Battle, ResultReport
from campaign.models.campaigns import Campaign, Mode
from campaign.models.history import Dispatch, Snapshot
from campaign.models.packing import unpack
from campaign.services import signals, snapshots
from campaign.services.access import Access
from campaign.services.announcements import announce, checked_reason
from campaign.services.battles import battles
from campaign.services.campaigns import match_seats
from campaign.services.errors import StaleError
from campaign.services.locks import locked
from campaign.services.play import commitments, turns
from campaign.services.referee import going_back, upset_orders
from campaign.services.referee.consequences import Consequences, consequences
from campaign.services.referee.going_back import Return
from campaign.services.resolution import new_dice
from campaign.strategy.events import Edited, Event
from campaign.strategy.steps.log import Log
from tabletop.errors import InputError

_UNDOABLE = (Snapshot.Kind.EDIT, Snapshot.Kind.BATTLE)


def undoable(campaign: Campaign) -> QuerySet[Snapshot]:
    """The edits and results since orders were last resolved. Those orders rest on all that is earlier."""
    live = campaign.snapshots.live()
    resolved = live.filter(kind=Snapshot.Kind.ORDERS).aggregate(last=Max("number"))["last"] or 0
    return live.filter(kind__in=_UNDOABLE, number__gt=resolved)


def preview_undo(access: Access, number: int) -> Consequences:
    entry, plan = _plan(access, number)
    return consequences(access, plan, _battle_of(entry))


def undo(access: Access, number: int, reason: str, *, seen: int | None = None) -> None:
    """Take back the journal's entry `number`, and the later edits and whatever followed from it.

    The results of other battles stand, and so do the dice. The factions concerned are told, with the reason.
    """
    access.require_referee()
    campaign, reason = access.campaign, checked_reason(reason)
    with locked(campaign):
        entry, plan = _plan(access, number)
        going_back.require_as_seen(campaign, seen)
        reopens_turn, had_ended = campaign.turn != plan.target.turn or campaign.has_ended, campaign.has_ended
        upsets = upset_orders.find_upsets(campaign, snapshots.head_world(campaign), plan.world)
        news = _news(plan, reason) + upset_orders.news_of(upsets, plan.target.turn)
        orders, battle = going_back.orders_to_keep(campaign, plan), _battle_of(entry)
        battles.void(going_back.lost_battles(campaign, plan, battle))
        going_back.mark_undone(campaign, plan)
        if battle:
            _reopen(campaign, battle)
        if reopens_turn:
            going_back.start_timeline(campaign, orders)
        campaign.turn = plan.target.turn  # The news is filed under this turn.
        back = snapshots.prepare(plan.base, news)
        snapshot = snapshots.append(campaign, back, Snapshot.Kind.UNDO, author=access.user, reason=reason)
        going_back.append_remade(campaign, plan)
        going_back.restore_withdrawn_orders(campaign, plan)
        upset_orders.settle_upsets(campaign, upsets, snapshot)
        match_seats(campaign)
        battles.match_battles(campaign, plan.world)
        if had_ended:
            commitments.replace_revealed_seeds(campaign, campaign.turn + (not plan.target.takes_orders))
        new_dice.keep_battles_on_current_seeds(campaign, plan.world, sealed=had_ended and plan.target.takes_orders)
        _announce(access, news[0], reopens_turn)
        if reopens_turn:
            turns.return_to(campaign, plan.world)
        if battle and battle.status == Battle.Status.OPEN:
            signals.battle_opened.send(Battle, battle=battle)
        turns.close_turn_if_due(campaign)


def _plan(access: Access, number: int) -> tuple[Snapshot, Return]:
    access.require_referee()
    access.require_sight()
    campaign = access.campaign
    entry = _require_undoable(campaign, number)
    target = campaign.snapshots.live().filter(number__lt=number).latest("number")
    return entry, going_back.plan_return(campaign, target, undoing=entry)


def _require_undoable(campaign: Campaign, number: int) -> Snapshot:
    entry = campaign.snapshots.defer("world").filter(number=number).first()
    if entry is None:
        raise Http404
    if entry.kind not in _UNDOABLE:
        raise InputError("Only an edit or a battle's result can be undone. For anything else, rewind.")
    if entry.undone:
        raise StaleError("That has already been undone.")
    if not undoable(campaign).filter(id=entry.id).exists():
        raise StaleError(f"Orders have been resolved since then. To take it back, rewind to turn {entry.turn}.")
    return entry


def _battle_of(entry: Snapshot) -> Battle | None:
    return entry.battles_settled.live().first() if entry.kind == Snapshot.Kind.BATTLE else None


def _reopen(campaign: Campaign, battle: Battle) -> None:
    """The same row, so that its briefings, tally and stand-ins stay. The engine would only repeat its result.

    What people entered stands again, and waits for a ruling, so that a correction starts from it.
    """
    battle.replays.all().delete()
    battle.combatants.update(terms="")
    battle.status = Battle.Status.DISPUTED if _restore_reports(battle) else Battle.Status.OPEN
    battle.mode, battle.result = Mode.TABLE, None
    battle.settled_by, battle.settled_in = "", None
    battle.due_at = battles.due_date(campaign, battle.mode, table_only=battle.table_only)
    battle.save()


def _restore_reports(battle: Battle) -> bool:
    """Whether any was accepted. If that was the earlier of two, the later comes back too, with its objections."""
    report = battle.reports.filter(status=ResultReport.Status.ACCEPTED).first()
    if report is None:
        return False
    following = {one.replaces_id: one for one in battle.reports.reverse()}
    while later := following.pop(report.id, None):
        report = later
    battle.reports.update(status=ResultReport.Status.REPLACED)
    can_be_answered = report.side is not None and not report.objection
    report.status = ResultReport.Status.PENDING if can_be_answered else ResultReport.Status.DISPUTED
    report.save(update_fields=["status"])
    return True


def _news(plan: Return, reason: str) -> list[Event]:
    """For each change that is lost, to those who were told of it."""
    log = Log(plan.target.turn)
    for entry in plan.lost:
        if entry.kind == Snapshot.Kind.BATTLE:
            sides = entry.battles_settled.live().values_list("combatants__faction", flat=True)
            log.tell(Edited(change=f"The referee undid a result: {entry.reason}. Reason: {reason}"), sides)
        elif entry.kind == Snapshot.Kind.EDIT:
            events = unpack(entry.dispatches.get(faction=Dispatch.EVERYTHING).events, list[Event])
            record = next(event for event in events if isinstance(event, Edited))
            undone = Edited(change=f"The referee undid an edit. Reason: {reason} It was: {record.change}")
            if record.public:
                log.announce(undone)
            else:
                log.tell(undone, record.seen_by)
    return log.events


def _announce(access: Access, first: Event, reopens_turn: bool) -> None:
    assert isinstance(first, Edited)
    what = first.change if first.public else f"{access.user} undid a change, and the factions concerned were told."
    turn = f" The campaign is back in turn {access.campaign.turn}, and no orders are lost." if reopens_turn else ""
    announce(access.campaign, "undo", what + turn, access.user)
