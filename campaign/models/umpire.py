"""Subship hunts that the site umpires at a table."""

import uuid

from django.db import models
from django.utils import timezone

from campaign.models.battles import Battle
from campaign.models.users import User


class UmpiredHunt(models.Model):
    """It belongs to a campaign's battle, or else to the person who set it up. `state` holds both sides' secrets."""

    exported = False

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    battle = models.OneToOneField(Battle, models.CASCADE, null=True, related_name="umpired_hunt")
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="umpired_hunts")
    title = models.CharField(max_length=420)
    state = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.title


class HuntSeat(models.Model):
    """One side of a one-off hunt. Its invitation is traded once for a key that whoever set it up never sees."""

    exported = False

    hunt = models.ForeignKey(UmpiredHunt, models.CASCADE, related_name="seats")
    side = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=200)
    invitation = models.CharField(max_length=40, unique=True)
    key_digest = models.CharField(max_length=64, blank=True, db_index=True)

    class Meta:
        ordering = ["side"]
        constraints = [models.UniqueConstraint(fields=["hunt", "side"], name="one_hunt_seat_a_side")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_taken(self) -> bool:
        return bool(self.key_digest)
