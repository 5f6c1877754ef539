"""A campaign's battle has a game for as long as it is in online mode."""

from typing import Any

from django.dispatch import receiver

from campaign.models.battles import Battle
from campaign.models.campaigns import Mode
from campaign.models.online import Command, Game
from campaign.models.packing import pack
from campaign.services import battles, signals
from campaign.services.locks import locked
from campaign.services.online.commanding import LONGEST_DECISION
from campaign.services.online.sittings import call_captains

_USUAL_DAYS = 3
"""The time for a decision, in a campaign that sets none for overdue battles."""


def game_of(battle: Battle) -> Game | None:
    """The game in which this battle is being fought now, if it is."""
    if battle.status != Battle.Status.OPEN or battle.mode != Mode.ONLINE:
        return None
    return Game.objects.playing().defer("saved", "setup").filter(battle=battle).first() or _open_late(battle)


def _open_late(battle: Battle) -> Game | None:
    """An imported campaign may hold an online battle with no game."""
    with locked(battle.campaign):
        battle.refresh_from_db(fields=["status", "mode"])
        if battle.status != Battle.Status.OPEN or battle.mode != Mode.ONLINE:
            return None
        return Game.objects.playing().filter(battle=battle).first() or _open(battle)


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
    minutes = min(LONGEST_DECISION, (battle.campaign.overdue_days or _USUAL_DAYS) * 24 * 60)
    game = battle.games.create(title=battle.title, setup=pack(frozen.setup), seed=frozen.seed, decision_minutes=minutes)
    Command.objects.bulk_create(
        Command(game=game, side=side, name=battle.sides[side][:300], by_captain=bots.issuperset(factions))
        for side, factions in enumerate(frozen.sides)
    )
    call_captains(game)
    return game
