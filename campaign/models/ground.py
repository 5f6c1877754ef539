"""What people write about ground battles: packs, tallies, their miniatures and their own missions."""

from django.db import models

from campaign.models.battles import Battle
from campaign.models.campaigns import Campaign


class GroundPack(models.Model):
    """A battle's pack, made when it is first read. It holds both sides' secrets."""

    battle = models.OneToOneField(Battle, models.CASCADE, related_name="ground_pack")
    pack = models.BinaryField()
    released = models.BooleanField()
    # Counts the referee's changes only. It is printed for both sides, so a player's swap must not move it.
    revision = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return f"pack, revision {self.revision}"


class TableTally(models.Model):
    """What one side has noted at the table."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="tallies")
    side = models.PositiveSmallIntegerField()
    tally = models.BinaryField()
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "side"], name="one_tally_a_side")]

    def __str__(self) -> str:
        return f"tally of side {self.side}"


class MiniatureList(models.Model):
    """The miniatures that a faction's players own (X21), as counts by the name of the unit type."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="miniature_lists")
    faction = models.CharField(max_length=100)
    owned = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "faction"], name="one_miniature_list")]

    def __str__(self) -> str:
        return f"miniatures of {self.faction}"


class HouseMission(models.Model):
    """A mission that a referee added. It takes the place of a standard one with the same key."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="house_missions")
    key = models.CharField(max_length=50)
    mission = models.BinaryField()

    class Meta:
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_mission_a_key")]

    def __str__(self) -> str:
        return self.key
