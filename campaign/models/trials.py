"""Bots' campaigns under a draft's rules, and how far they have got."""

from django.db import models

from campaign.models.drafts import CampaignDraft
from campaign.models.jobs import Job


class StoredTrial(models.Model):
    """A draft keeps only its latest."""

    exported = False

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"
        FAILED = "failed"

    draft = models.OneToOneField(CampaignDraft, models.CASCADE, primary_key=True, related_name="+")
    trial = models.BinaryField()
    runs = models.PositiveIntegerField()
    runs_done = models.PositiveIntegerField(default=0)
    records = models.BinaryField()
    # The campaign that the last job left unfinished.
    under_way = models.BinaryField(null=True)
    # The only job that may add to it.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Trial of {self.draft}"

    @property
    def status(self) -> "StoredTrial.Status":
        if self.runs_done >= self.runs:
            return self.Status.DONE
        if self.job and self.job.is_unfinished:
            return self.Status.RUNNING
        return self.Status.FAILED if self.job and self.job.status == Job.Status.FAILED else self.Status.STOPPED

    @property
    def error(self) -> str:
        return self.job.error if self.job and self.status == self.Status.FAILED else ""
