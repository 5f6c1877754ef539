"""Deadlines. When one passes, the captain takes over that side until a person takes it back."""

import logging
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import F, Q
from django.dispatch import receiver
from django.utils import timezone

from campaign.models.battles import Battle
from campaign.models.campaigns import Campaign
from campaign.models.online import Command, Game
from campaign.services import signals
from campaign.services.errors import StaleError
from campaign.services.online.campaign_games import game_of
from campaign.services.online.games import LoadedGame, call_captains, change

logger = logging.getLogger(__name__)

_LATE = timedelta(minutes=15)
"""A deadline that is noticed later than this passed while the site was down, and starts again."""


def keep_deadlines() -> None:
    now = timezone.now()
    running = Game.objects.playing().filter(Q(battle=None) | Q(battle__campaign__paused_at=None))
    awaiting_game_night = Q(battle__game_night__gt=now)
    overdue: list[UUID] = list(
        running.exclude(awaiting_game_night).filter(commands__due_at__lte=now).values_list("id", flat=True).distinct()
    )
    for game_id in overdue:
        try:
            change(game_id, _meet_deadlines)
        except StaleError:
            continue
        except Exception:
            logger.exception("the deadline of game %s could not be met", game_id)


def _meet_deadlines(loaded: LoadedGame) -> None:
    now = timezone.now()
    for command in loaded.commands:
        if command.due_at is None or command.due_at > now:
            continue
        if now - command.due_at > _LATE:
            command.due_at = loaded.deadline()
        else:
            command.by_captain = True


def hand_to_captains(battle: Battle) -> None:
    """Have an overdue battle finished from where it stands (C15). The caller holds the campaign's lock."""
    game = game_of(battle)
    if game is None:
        return
    Battle.objects.filter(id=battle.id).update(due_at=None)
    Game.objects.filter(id=game.id).update(revision=F("revision") + 1)
    game.commands.update(by_captain=True, asked=None, due_at=None)
    call_captains(game)


@receiver(signals.resumed)
def _restart_clocks(campaign: Campaign, **_: Any) -> None:
    for game in Game.objects.playing().filter(battle__campaign=campaign).only("decision_minutes"):
        Game.objects.filter(id=game.id).update(revision=F("revision") + 1)
        afresh = timezone.now() + timedelta(minutes=game.decision_minutes)
        Command.objects.filter(game=game, due_at__isnull=False).update(due_at=afresh)
