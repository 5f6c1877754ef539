"""The club's game nights: who is coming, and who sits at which table (C34)."""

from django.db import models
from django.db.models import F

from campaign.models.battles import Battle
from campaign.models.campaigns import Mode, Seat
from campaign.models.users import User


class Attendance(models.Model):
    """One seat's answer for one night. A player who gives none is expected."""

    class Answer(models.TextChoices):
        COMING = "coming", "I am coming"
        STAND_IN = "stand-in", "Away: anyone may stand in"
        AWAY = "away", "Away: no stand-in"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="attendances")
    day = models.DateField()
    answer = models.CharField(max_length=10, choices=Answer)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "day"], name="one_answer_a_night")]

    def __str__(self) -> str:
        return f"{self.answer} on {self.day}"


class TableQuerySet(models.QuerySet["Table"]):
    def standing(self) -> "TableQuerySet":
        """Without those whose battle has since been undone, moved to another date or taken off the table."""
        kept = self.filter(battle__game_night=F("starts_at"), battle__mode=Mode.TABLE)
        return kept.exclude(battle__status=Battle.Status.VOID)


class Table(models.Model):
    """A battle's place at a published night."""

    battle = models.OneToOneField(Battle, models.CASCADE, related_name="table")
    starts_at = models.DateTimeField(db_index=True)
    number = models.PositiveSmallIntegerField()
    # The campaign's turn when it was published.
    turn = models.PositiveIntegerField()

    objects = TableQuerySet.as_manager()

    class Meta:
        ordering = ["starts_at", "number"]

    def __str__(self) -> str:
        return f"table {self.number}"


class ChairQuerySet(models.QuerySet["Chair"]):
    def lent_in(self, battle: Battle) -> "ChairQuerySet":
        """Those whom a night, and not the faction itself, made stand-ins in this battle."""
        return self.filter(table__battle=battle).exclude(part=Chair.Part.COMMANDER)


class Chair(models.Model):
    """One person at a table."""

    class Part(models.TextChoices):
        COMMANDER = "commander"
        STAND_IN = "stand-in"
        SECOND = "second"

    table = models.ForeignKey(Table, models.CASCADE, related_name="chairs")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="chairs")
    # The person's own faction, whichever side they played. It outlasts their account in an export.
    faction = models.CharField(max_length=100, blank=True)
    side = models.PositiveSmallIntegerField()
    part = models.CharField(max_length=10, choices=Part)

    objects = ChairQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.part} on side {self.side}"
