"""Forecasts of space battles, and how far each has got."""

import uuid

from django.db import models
from django.utils import timezone

from campaign.models.campaigns import Campaign
from campaign.models.jobs import Job
from campaign.models.users import User


class StoredForecast(models.Model):
    """With a `faction` it belongs to that faction's players; otherwise to its owner alone."""

    exported = False

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE, related_name="forecasts")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="forecasts")
    faction = models.CharField(max_length=100, blank=True)
    turn = models.PositiveIntegerField(null=True)
    title = models.CharField(max_length=300)
    # What was asked for in a campaign, so that the guess can be changed and run again.
    question = models.JSONField(null=True)
    matchup = models.BinaryField()
    seed = models.PositiveIntegerField()
    # What was chosen on the page of a one-off, so that other forces can be tried starting from these.
    choices = models.TextField(blank=True, default="")
    runs = models.PositiveIntegerField()
    runs_done = models.PositiveIntegerField(default=0)
    tally = models.BinaryField(null=True)
    # The job that fights the next runs.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.title

    @property
    def status(self) -> "StoredForecast.Status":
        if self.runs_done == self.runs:
            return self.Status.DONE
        if self.job and self.job.is_unfinished:
            return self.Status.RUNNING
        return self.Status.FAILED if self.job and self.job.status == Job.Status.FAILED else self.Status.STOPPED

    @property
    def error(self) -> str:
        return self.job.error if self.job and self.status == self.Status.FAILED else ""
