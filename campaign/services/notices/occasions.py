"""What is worth a notice, and who may hear of it. A battle is told only to those who can already see it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from campaign.models.battles import Battle, ResultReport
from campaign.models.campaigns import Campaign, Seat
from campaign.models.history import Announcement
from campaign.services import signals
from campaign.services.deadlines import local_time
from campaign.services.notices.delivery import Notice


@receiver(signals.turn_opened)
def _turn_opened(campaign: Campaign, **_: Any) -> None:
    text = f"Turn {campaign.turn} is open for orders."
    if campaign.deadline:
        text += f" They close on {local_time(campaign, campaign.deadline)}."
    Notice(campaign, f"turn {campaign.turn} is open", text, "play:map").publish()


@receiver(signals.deadline_near)
def _deadline_near(campaign: Campaign, factions: Iterable[str], **_: Any) -> None:
    late = list(factions)
    if campaign.deadline is None or not late:
        return
    names = ", ".join(campaign.faction_names[faction] for faction in late)
    text = (
        f"Orders for turn {campaign.turn} close on {local_time(campaign, campaign.deadline)}. "
        f"Not yet ready: {names}. Saved orders count even if nobody presses Ready."
    )
    notice = Notice(campaign, "orders are due", text, "play:map")
    notice.mail(campaign.seats.filter(faction__in=late))
    notice.post()


@receiver(signals.announced)
def _announced(announcement: Announcement, **_: Any) -> None:
    campaign = announcement.campaign
    Notice(campaign, "from the log", announcement.text, "referee:log").publish()


@receiver(signals.campaign_ended)
def _campaign_ended(campaign: Campaign, **_: Any) -> None:
    text = "The campaign is over, and its whole history is open to all who sat at it."
    Notice(campaign, "the end", text, "play:standings").publish()


@receiver(signals.battle_opened)
def _battle_opened(battle: Battle, **_: Any) -> None:
    _about(battle, "a battle to fight", f"{battle.title} is waiting for you.").mail(_fighters(battle))


@receiver(signals.result_reported)
def _result_reported(report: ResultReport, **_: Any) -> None:
    battle = report.battle
    text = f"A result has been entered for {battle.title}. Confirm it or dispute it."
    _about(battle, "a result to confirm", text).mail(_fighters(battle, but_side=report.side))


@receiver(signals.result_disputed)
def _result_disputed(report: ResultReport, **_: Any) -> None:
    campaign = report.battle.campaign
    # It names no battle, since a blind referee may not know of this one.
    notice = Notice(campaign, "a result is disputed", "A battle needs your ruling.", "referee:desk")
    notice.mail(campaign.seats.filter(role=Seat.Role.REFEREE))


def _about(battle: Battle, subject: str, text: str) -> Notice:
    return Notice(battle.campaign, subject, text, "battles:detail", str(battle.id))


def _fighters(battle: Battle, but_side: int | None = None) -> QuerySet[Seat]:
    factions = [combatant.faction for combatant in battle.combatants.all() if combatant.side != but_side]
    return battle.campaign.seats.filter(faction__in=factions)
