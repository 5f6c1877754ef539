"""What happens because time passes. The scheduler calls `tick` every few seconds; two at once do no harm."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from campaign.models.battles import TIME_TO_REPORT, Battle
from campaign.models.campaigns import Campaign, Mode
from campaign.models.jobs import Job
from campaign.services import jobs, signals
from campaign.services.battles import battles
from campaign.services.locks import locked
from campaign.services.nights import publishing
from campaign.services.online import clock as online_clock
from campaign.services.play import deadlines, turns
from campaign.services.resolution import resolution

logger = logging.getLogger(__name__)


def tick() -> None:
    _attempt(jobs.sweep)
    _attempt(_keep_campaign_clocks)
    _attempt(online_clock.keep_deadlines)
    _attempt(_restart_idle_turns)


def _keep_campaign_clocks() -> None:
    now = timezone.now()
    timed = Campaign.objects.filter(phase=Campaign.Phase.ORDERS, paused_at=None)
    for campaign in timed.filter(deadline__lte=now):
        _attempt(partial(turns.meet_deadline, campaign))
    for campaign in timed.filter(deadline__gt=now).exclude(reminded_of=F("deadline")):
        if _is_reminder_due(campaign):
            _attempt(partial(_remind, campaign))
    at_tables = Battle.objects.filter(status=Battle.Status.OPEN, mode=Mode.TABLE)
    for campaign in Campaign.objects.filter(id__in=at_tables.values("campaign")).exclude(night_day="none"):
        _attempt(partial(publishing.publish_if_due, campaign))
    for campaign in Campaign.objects.filter(id__in=_overdue_battles().values("campaign")):
        _attempt(partial(_give_overdue_battles_to_engine, campaign))


def _restart_idle_turns() -> None:
    """A turn that waits for no job, no person and no referee's retry has lost a job, and would wait for ever."""
    for campaign in _idle_turns():
        _attempt(partial(_restart, campaign))


def _idle_turns() -> QuerySet[Campaign]:
    pending = Job.objects.filter(kind__in=turns.STEPS, status__in=[Job.Status.FAILED, *Job.UNFINISHED])
    with_people = Battle.objects.unsettled().exclude(mode=Mode.ENGINE).filter(campaign=OuterRef("pk"))
    own = with_people.filter(turn=OuterRef("turn")).exclude(plan=Battle.Plan.HELD)
    waits_for_own = Q(waits_for_battles=True) & Exists(own)
    waits_for_all = Q(head__can_close=False) & Exists(with_people)
    between_turns = Q(phase=Campaign.Phase.BATTLES) & ~waits_for_own & ~waits_for_all
    in_progress = Campaign.objects.filter(Q(phase=Campaign.Phase.RESOLVING) | between_turns)
    return in_progress.exclude(Exists(pending.filter(timeline=OuterRef("timeline"))))


def _restart(campaign: Campaign) -> None:
    with locked(campaign):
        if _idle_turns().filter(pk=campaign.pk).exists():
            resolution.restart_work(campaign)


def _attempt(chore: Callable[[], None]) -> None:
    """One campaign's trouble must not stop the clock for the others."""
    try:
        chore()
    except Exception:
        logger.exception("the clock could not finish %s", chore)


def _is_reminder_due(campaign: Campaign) -> bool:
    if campaign.deadline is None or campaign.reminded_of == campaign.deadline:
        return False
    return campaign.deadline - timedelta(hours=campaign.reminder_hours) <= timezone.now() < campaign.deadline


def _remind(campaign: Campaign) -> None:
    with locked(campaign):
        if not _is_reminder_due(campaign):
            return
        campaign.reminded_of = campaign.deadline
        campaign.save(update_fields=["reminded_of"])
        statuses = turns.faction_statuses(campaign)
        if late := [faction.id for faction in statuses if not faction.ready and not faction.eliminated]:
            signals.deadline_near.send(Campaign, campaign=campaign, factions=late)


def _overdue_battles() -> QuerySet[Battle]:
    """A battle with a result entered has been played, so it waits for people however long they take (C15)."""
    now = timezone.now()
    unplayed = Battle.objects.filter(status=Battle.Status.OPEN, table_only=False, campaign__paused_at=None)
    needs_no_night = Q(campaign__night_day="none") | ~Q(mode=Mode.TABLE)
    had_its_chance = Q(needs_no_night, game_night=None) | Q(game_night__lte=now - TIME_TO_REPORT)
    return unplayed.filter(had_its_chance, due_at__lte=now)


def _give_overdue_battles_to_engine(campaign: Campaign) -> None:
    with locked(campaign):
        for battle in _overdue_battles().filter(campaign=campaign):
            if _grant_grace(campaign, battle):
                continue
            if battle.mode == Mode.ONLINE:
                online_clock.hand_to_captains(battle)
            else:
                battles.change_mode(campaign, battle, Mode.ENGINE)


def _grant_grace(campaign: Campaign, battle: Battle) -> bool:
    """Nobody could enter a result while the site was down. It is not announced, since the fog may hide the battle."""
    fell_due = battle.overdue_at
    assert fell_due is not None
    put_off_until = deadlines.end_of_grace(campaign, fell_due)
    if put_off_until is not None:
        battle.due_at = put_off_until
        battle.save(update_fields=["due_at"])
    return put_off_until is not None
