"""Who has asked to be told what happens. Nothing is sent to anyone who has not."""

from django.db import models

from campaign.models.campaigns import Campaign, Seat


class MailSubscription(models.Model):
    exported = False

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="mail_subscription")

    def __str__(self) -> str:
        return f"mail for {self.seat}"


class Webhook(models.Model):
    """A channel that every side reads, so it is sent only what every side knows. Its address is a secret."""

    exported = False

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    url = models.CharField(max_length=400)
    # Discord's rate limit allows nothing more to be sent before this.
    quiet_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"webhook of {self.campaign}"
