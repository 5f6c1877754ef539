"""Work to be done in the background. The row is the truth; the broker only says when to look."""

import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaign.models.campaigns import Campaign
from campaign.models.history import Timeline
from campaign.models.users import User


class Job(models.Model):
    exported = False

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    UNFINISHED = (Status.WAITING, Status.RUNNING)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=40)
    # No two unfinished jobs share a key, unless it is empty.
    key = models.CharField(max_length=200, blank=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="jobs")
    timeline = models.ForeignKey(Timeline, models.CASCADE, null=True, related_name="jobs")
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="jobs")
    payload = models.JSONField(default=dict)
    result = models.JSONField(null=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # Counts claims. A worker may finish the job only while this is still the number that it claimed.
    claims = models.PositiveIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    percent = models.PositiveSmallIntegerField(default=0)
    step = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    not_before = models.DateTimeField(default=timezone.now)
    # When the sweep next steps in: to deliver a waiting job again, or to take a running one from a dead worker.
    overdue_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["created_at"]
        indexes = [models.Index(fields=["status", "overdue_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=Q(status__in=["waiting", "running"]) & ~Q(key=""), name="one_job_a_key"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} ({self.status})"

    @property
    def is_unfinished(self) -> bool:
        return self.status in self.UNFINISHED
