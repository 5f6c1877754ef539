"""A campaign that is still being set up."""

import uuid

from django.db import models
from django.utils import timezone

from campaign.models.campaigns import Campaign
from campaign.models.users import User


class CampaignDraft(models.Model):
    """Only its owner sees it. The row outlives the start, so that a repeated Start finds the campaign it made."""

    exported = False

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE, related_name="campaign_drafts")
    name = models.CharField(max_length=100)
    plan = models.BinaryField()
    # A map read from a spreadsheet, until it is accepted or discarded.
    proposal = models.BinaryField(null=True)
    revision = models.PositiveIntegerField(default=1)
    changed_at = models.DateTimeField(default=timezone.now)
    campaign = models.OneToOneField(Campaign, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["-changed_at"]

    def __str__(self) -> str:
        return self.name
