"""A campaign's battle has a game for as long as it is in online mode."""

from typing import Any
from uuid import UUID

from django.db.models import F
from django.dispatch import receiver

from campaign.models.battles import Battle
from campaign.models.campaigns import Campaign, Mode
from campaign.models.online import Command, Game
from campaign.models.packing import pack
from campaign.services import signals
from campaign.services.access import Access
from campaign.services.battles import battles
from campaign.services.online.games import call_captains

_DAY = 24 * 60
_USUAL_MINUTES = 3 * _DAY


def game_of(battle: Battle) -> Game | None:
    """The game in which this battle is being fought now, if it is."""
    if battle.status != Battle.Status.OPEN or battle.mode != Mode.ONLINE:
        return None
    return Game.objects.playing().defer("saved", "setup").filter(battle=battle).first()


def awaiting(access: Access) -> list[UUID]:
    """The online battles in which this person's side has a decision to make."""
    asked = Command.objects.filter(
        game__in=Game.objects.playing().filter(battle__campaign=access.campaign),
        game__battle__combatants__faction=access.faction or "",
        game__battle__combatants__side=F("side"),
        asked__isnull=False,
    )
    return list(asked.values_list("game__battle", flat=True))


def restart_games(campaign: Campaign) -> None:
    """Take up the games of a campaign that came without its jobs. The caller holds the lock."""
    for battle in campaign.battles.filter(status=Battle.Status.OPEN, mode=Mode.ONLINE):
        call_captains(game_of(battle) or _open(battle))


@receiver(signals.battle_opened)
def _battle_opened(battle: Battle, **_: Any) -> None:
    _call_off(battle)
    if battle.mode == Mode.ONLINE:
        _open(battle)


@receiver(signals.battle_settled)
def _call_off(battle: Battle, **_: Any) -> None:
    battle.games.filter(status=Game.Status.PLAYING).update(status=Game.Status.CALLED_OFF, saved=None)


def _open(battle: Battle) -> Game:
    frozen, bots = battles.space_battle(battle), battles.bot_factions(battle.campaign)
    # An absent side is taken over while its enemy still has time to fight the battle before it is overdue.
    minutes = min(_USUAL_MINUTES, battle.campaign.overdue_days * _DAY // 2 or _USUAL_MINUTES)
    game = battle.games.create(title=battle.title, setup=pack(frozen.setup), seed=frozen.seed, decision_minutes=minutes)
    Command.objects.bulk_create(
        Command(game=game, side=side, name=battle.sides[side][:300], by_captain=bots.issuperset(factions))
        for side, factions in enumerate(frozen.sides)
    )
    call_captains(game)
    return game
