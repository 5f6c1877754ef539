"""One job for each recipient, so that a failing mail server or webhook holds up nothing else."""

from dataclasses import dataclass
from smtplib import SMTPException
from typing import Any

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import QuerySet
from django.urls import reverse

from campaign.models.campaigns import Campaign, Seat
from campaign.models.notices import MailSubscription, Webhook
from campaign.services.jobs import JobRun, enqueue, job_kind
from campaign.services.notices import discord


class MailError(Exception):
    """A failure that may pass. It quotes no address, since referees read it."""


@dataclass(frozen=True)
class Notice:
    """Some news, and the name of the campaign's page that says more; of a battle's page, if it has `battle_id`."""

    campaign: Campaign
    subject: str
    text: str
    page: str
    battle_id: str = ""

    def mail(self, seats: QuerySet[Seat]) -> None:
        """Send it to those of `seats` who asked for mail. It may hold only what they all know."""
        if not settings.MAIL_ENABLED:
            return
        subscribed = seats.filter(left_at=None, mail_subscription__isnull=False).exclude(user__email="")
        for seat_id in subscribed.values_list("pk", flat=True):
            enqueue("mail", {"seat": seat_id, **self._payload()}, campaign=self.campaign)

    def post(self) -> None:
        """Send it to the campaign's channel, if there is one. It may hold only what every faction knows."""
        if Webhook.objects.filter(campaign=self.campaign).exists():
            enqueue("webhook", self._payload(), campaign=self.campaign)

    def publish(self) -> None:
        self.mail(self.campaign.seats.all())
        self.post()

    def _payload(self) -> dict[str, Any]:
        return {
            "subject": f"{self.campaign.name}: {self.subject}",
            "text": self.text,
            "page": self.page,
            "arguments": [self.campaign.slug, self.battle_id] if self.battle_id else [self.campaign.slug],
        }


@job_kind("mail", background=True, attempts=6)
def _send_mail(run: JobRun) -> None:
    notice = run.payload
    subscription = MailSubscription.objects.filter(seat=notice["seat"], seat__left_at=None).first()
    if subscription is None or subscription.seat.user is None:
        return
    settings_page = reverse("referee:seat", args=[subscription.seat.campaign.slug])
    body = (
        f"{notice['text']}\n\n{_link(notice)}\n\n"
        f"-- \nYou asked for these notices. To stop them: {settings.SITE_URL}{settings_page}\n"
    )
    try:
        send_mail(" ".join(notice["subject"].split()), body, None, [subscription.seat.user.email])
    except (SMTPException, OSError) as error:
        raise MailError(f"the mail server did not take the message ({type(error).__name__})") from None


@job_kind("webhook", background=True, attempts=6)
def _post_to_webhook(run: JobRun) -> None:
    notice = run.payload
    if webhook := Webhook.objects.filter(campaign=run.job.campaign).first():
        discord.post(webhook.url, notice["subject"], notice["text"], _link(notice))


def _link(notice: dict[str, Any]) -> str:
    path = reverse(notice["page"], args=notice["arguments"])
    return f"{settings.SITE_URL}{path}"
