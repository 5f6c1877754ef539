"""The one way in which a game changes: load it, act, let the captains answer, and save it if nobody else has."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from math import inf
from time import monotonic
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

import spacebattle
from campaign.models.campaigns import Mode
from campaign.models.online import Command, Game
from campaign.models.packing import pack, unpack
from campaign.services import jobs
from campaign.services.battles import battles, replays
from campaign.services.errors import StaleError
from campaign.services.online.reminders import remind
from groundbridge.quick import resolve_boarding
from spacebattle.captains import captain_for
from spacebattle.decisions import Decision
from spacebattle.setup import BattleSetup

Transaction = Callable[[], AbstractContextManager[None]]

_TRIES = 5
_KEPT_FIELDS = ["user", "by_captain", "captain_through_turn", "asked", "due_at", "answered_at", "frames", "replay"]
_ENDINGS = {
    Game.Status.OVER: "This battle is over.",
    Game.Status.CALLED_OFF: "This online game has been called off by the referee.",
}


class _Overtaken(Exception):
    """The game was saved by someone else while this change was being worked out."""


def setup_of(game: Game) -> BattleSetup:
    return unpack(game.setup, BattleSetup)


def resume(game: Game) -> spacebattle.Battle:
    if game.saved:
        return spacebattle.Battle.resume(unpack(game.saved, dict[str, Any]), boarding=resolve_boarding)
    return spacebattle.Battle(setup_of(game), game.seed, record=True, boarding=resolve_boarding)


def require_playing(game: Game) -> None:
    if game.state != Game.Status.PLAYING:
        raise StaleError(_ENDINGS[game.state])


def change(game_id: UUID, act: Callable[["LoadedGame"], None]) -> None:
    """`act` may be called again on a fresh copy, since both sides can answer at the same instant.

    If it leaves no person in command, the rest of the battle is fought by a chain of short jobs, for it may be long.
    """
    _change(game_id, act, transaction.atomic, is_job=False)


def call_captains(game: Game) -> None:
    """Have a job deploy the battle if need be, and give every answer that is a captain's to give."""
    campaign = game.battle.campaign if game.battle else None
    payload, kind = {"game": str(game.id)}, "online-captains" if campaign else "one-off-captains"
    jobs.enqueue(kind, payload, key=f"game:{game.id}", campaign=campaign, owner=game.owner)


@jobs.job_kind("online-captains")
@jobs.job_kind("one-off-captains", background=True)
def _let_captains_play(run: jobs.JobRun) -> None:
    _change(UUID(run.payload["game"]), lambda _: None, run.finishing, is_job=True)


def _change(game_id: UUID, act: Callable[["LoadedGame"], None], within: Transaction, *, is_job: bool) -> None:
    for _ in range(_TRIES):
        loaded = LoadedGame(game_id)
        act(loaded)
        if is_job:
            loaded.let_captains_answer(jobs.SECONDS_A_SLICE)
        elif not loaded.is_unattended:
            loaded.let_captains_answer()
        try:
            return loaded.save(within)
        except _Overtaken:
            continue
    raise StaleError("The battle changed as you answered. Try again.")


class LoadedGame:
    """A game in memory. Nothing is stored until `save`, so SQLite's one write lock is held briefly."""

    def __init__(self, game_id: UUID) -> None:
        game = Game.objects.select_related("battle__campaign").filter(id=game_id).first()
        if game is None:
            raise StaleError("This battle has been deleted.")
        require_playing(game)
        self.game = game
        self.commands = list(game.commands.all())
        self.fought = resume(game)

    @property
    def is_unattended(self) -> bool:
        return all(command.by_captain for command in self.commands)

    def deadline(self) -> datetime | None:
        """For a decision that opens now. No clock runs before an invited player has come."""
        is_seated = self.game.battle or all(command.user_id or command.by_captain for command in self.commands)
        minutes = self.game.decision_minutes
        return timezone.now() + timedelta(minutes=minutes) if minutes and is_seated else None

    def restart_clock(self) -> None:
        for command in self.commands:
            command.due_at = self.deadline() if command.asked else None

    def let_captains_answer(self, seconds: float = inf) -> None:
        """What is still theirs to answer after `seconds` is left to a job."""
        fought, stop_at = self.fought, monotonic() + seconds
        captains = {side.name: captain_for(side) for side in fought.setup.sides}
        while due := self._due_from_captains():
            side = due[0].side
            fought.answer(side, captains[side].decide(fought.view(side), due[0]))
            if monotonic() >= stop_at:
                return

    def save(self, within: Transaction) -> None:
        battle, result = self.game.battle, self.fought.result
        newly_asked = [command for command in self.commands if self._note_progress(command)]
        if result is None:
            saved = pack(self.fought.save())
            with within():
                self._store(Game.Status.PLAYING, saved)
                if self._due_from_captains():
                    call_captains(self.game)
                for command in newly_asked:
                    remind(self.game, command)
            return
        recording = replays.recording_of(self.fought)
        if battle is None:
            for command, replay in zip(self.commands, recording, strict=True):
                command.replay = replay
            with within():
                self._store(Game.Status.OVER, None)
            return

        def store_ending() -> None:
            require_playing(self.game)
            self._store(Game.Status.OVER, None)
            replays.store(battle, recording)

        battles.settle(battle, result, Mode.ONLINE, within=within(), also=store_ending)

    def _due_from_captains(self) -> list[Decision]:
        fought = self.fought
        commands = dict(zip(fought.sides, self.commands, strict=True))
        return [decision for decision in fought.pending if commands[decision.side].is_captained(fought.turn)]

    def _note_progress(self, command: Command) -> bool:
        """Says whether a person has a new decision to make."""
        name = self.fought.sides[command.side]
        decision = None if command.is_captained(self.fought.turn) else self.fought.decision(name)
        asked_before, command.asked = command.asked, decision.number if decision else None
        command.frames = len(self.fought.replay(name).frames)
        if command.asked != asked_before:
            command.due_at = self.deadline() if decision else None
        return command.asked not in (None, asked_before)

    def _store(self, status: Game.Status, saved: bytes | None) -> None:
        game = self.game
        unchanged = Game.objects.filter(id=game.id, revision=game.revision, status=Game.Status.PLAYING)
        changes = {"status": status, "saved": saved, "turn": self.fought.turn, "revision": game.revision + 1}
        if not unchanged.update(decision_minutes=game.decision_minutes, **changes):
            raise _Overtaken
        Command.objects.bulk_update(self.commands, _KEPT_FIELDS)
