"""The "your move" mail, for a player who has left a battle waiting."""

from datetime import timedelta

from django.conf import settings
from django.urls import reverse

from campaign.models.battles import Battle
from campaign.models.online import Command, Game
from campaign.services import jobs
from campaign.services.notices.delivery import Notice, mail_without_a_seat

_AWAY = timedelta(minutes=30)
"""Someone who has answered this lately is taken to be at their screen."""


def remind(game: Game, command: Command) -> None:
    """`command` has a new decision. Mail its players if it is still open once they count as away."""
    if not settings.MAIL_ENABLED:
        return
    # A campaign has its own notice that a battle has opened, and the computer keeps nobody waiting.
    is_needed = command.answered_at if game.battle else game.invitation
    if is_needed:
        last_seen = command.answered_at or game.created_at
        jobs.enqueue("your-move", {"command": command.pk, "asked": command.asked}, not_before=last_seen + _AWAY)


@jobs.job_kind("your-move", sends=True, attempts=6)
def _tell_of_move(run: jobs.JobRun) -> None:
    waiting = Command.objects.filter(game__in=Game.objects.playing(), asked=run.payload["asked"])
    command = waiting.filter(pk=run.payload["command"]).first()
    if command is None:
        return
    game = command.game
    text = f"{game.title} is waiting for your next decision."
    if game.battle:
        with run.finishing():
            _mail_side(game.battle, command.side, text)
    elif command.user:
        mail_without_a_seat(command.user, f"{game.title}: your move", text, reverse("online:one-off", args=[game.id]))


def _mail_side(battle: Battle, side: int, text: str) -> None:
    combatants = battle.combatants.filter(side=side)
    notice = Notice(battle.campaign, "your move", text, "battles:detail", str(battle.id))
    notice.mail(battle.campaign.seats.filter(faction__in=combatants.values("faction")))
    notice.mail_stand_ins(combatants.exclude(stand_in=None))
