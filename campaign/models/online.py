"""Space battles that people command in the browser."""

import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaign.models.battles import Battle
from campaign.models.campaigns import Mode
from campaign.models.users import User


class GameQuerySet(models.QuerySet["Game"]):
    def playing(self) -> "GameQuerySet":
        """The games that take answers. The query must agree with `Game.state`."""
        is_awaited = Q(battle=None) | Q(battle__status=Battle.Status.OPEN, battle__mode=Mode.ONLINE)
        return self.filter(is_awaited, status=Game.Status.PLAYING)


class Game(models.Model):
    """A campaign's battle in online mode, or a one-off. `setup`, `seed` and `saved` hold both sides' secrets."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        OVER = "over"
        CALLED_OFF = "called-off"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="games")
    # Who set up a one-off.
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=300)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    setup = models.BinaryField()
    seed = models.TextField()
    # The engine's own document. Unset before the battle is deployed, and once it is over.
    saved = models.BinaryField(null=True)
    # Counts saves, so that of two made at once only one is kept. It would count the enemy's decisions: show no player.
    revision = models.PositiveIntegerField(default=0)
    turn = models.PositiveIntegerField(default=0)
    # How long a side has for each decision; 0 is for ever.
    decision_minutes = models.PositiveIntegerField(default=0)
    # The secret in the link that seats a one-off's second player.
    invitation = models.CharField(max_length=64, blank=True, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = GameQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(fields=["battle"], condition=Q(status="playing"), name="one_game_at_once")
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def state(self) -> "Game.Status":
        """The status, allowing for a battle that was undone or is now to be fought in another way."""
        battle = self.battle
        is_awaited = battle is None or (battle.status == Battle.Status.OPEN and battle.mode == Mode.ONLINE)
        if self.status == self.Status.PLAYING and not is_awaited:
            return self.Status.CALLED_OFF
        return self.Status(self.status)


class Command(models.Model):
    """One side of a game: who commands it, and what it is waiting on."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="commands")
    side = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=300)
    # The player of a one-off. In a campaign, the battle's combatants command.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="commands")
    by_captain = models.BooleanField(default=False)
    # The captain also answers until this turn is over.
    captain_through_turn = models.PositiveIntegerField(null=True)
    # The number of the decision that waits for a person.
    asked = models.PositiveIntegerField(null=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    answered_at = models.DateTimeField(null=True)
    frames = models.PositiveIntegerField(default=0)
    # A finished one-off as this side saw it. A campaign keeps its own.
    replay = models.BinaryField(null=True)

    class Meta:
        ordering = ["side"]
        constraints = [models.UniqueConstraint(fields=["game", "side"], name="one_command_a_side")]

    def __str__(self) -> str:
        return self.name

    def is_captained(self, turn: int) -> bool:
        return self.by_captain or (self.captain_through_turn is not None and turn <= self.captain_through_turn)
