"""What a person in command of a side can do."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaign.services.errors import StaleError
from campaign.services.online.access import GameAccess
from campaign.services.online.games import LoadedGame, change
from spacebattle.decisions import Answer
from tabletop.errors import InputError

LONGEST_DECISION = 60 * 24 * 60
"""In minutes."""


def answer(access: GameAccess, number: int, given: Answer | Mapping[str, Any], *, finish_turn: bool = False) -> None:
    """Answer the side's decision of this number. With `finish_turn`, the captain makes the turn's other decisions."""
    access.require_command()

    def act(loaded: LoadedGame) -> None:
        command, fought = loaded.commands[access.side], loaded.fought
        name = fought.sides[access.side]
        decision = fought.decision(name)
        if command.by_captain:
            raise StaleError("The captain has command of your side now. Take it back to give orders.")
        if decision is None or decision.number != number:
            raise StaleError("That decision has already been made, so nothing was changed. The battle has moved on.")
        command.captain_through_turn = fought.turn if finish_turn else None
        command.answered_at = timezone.now()
        fought.answer(name, given)

    change(access.game.id, act)


def set_captain(access: GameAccess, in_command: bool) -> None:
    """Hand the rest of the battle to the computer captain, or take it back."""
    access.require_command()

    def act(loaded: LoadedGame) -> None:
        command = loaded.commands[access.side]
        command.by_captain, command.captain_through_turn = in_command, None

    change(access.game.id, act)


def set_clock(access: GameAccess, minutes: int) -> None:
    """Change the time allowed for a decision, and give it afresh to whoever is deciding now. 0 is no limit."""
    if not access.sets_clock:
        raise PermissionDenied("Only a referee, or whoever set up a one-off battle, can set its clock.")
    check_minutes(minutes)

    def act(loaded: LoadedGame) -> None:
        loaded.game.decision_minutes = minutes
        loaded.restart_clock()

    change(access.game.id, act)


def check_minutes(minutes: int) -> None:
    if not 0 <= minutes <= LONGEST_DECISION:
        raise InputError(f"a decision can be given from 0 to {LONGEST_DECISION} minutes", place="decision_minutes")
