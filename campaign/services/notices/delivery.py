"""One job for each recipient, so that a failing mail server or webhook holds up nothing else."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign.models.battles import Combatant
from campaign.models.campaigns import Campaign, Seat
from campaign.models.notices import Webhook
from campaign.models.users import User
from campaign.services.announcements import announce
from campaign.services.jobs import JobRun, NotYet, enqueue, job_kind
from campaign.services.notices import discord, mail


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

    def mail_stand_ins(self, combatants: QuerySet[Combatant]) -> None:
        """Send it to the stand-ins for these factions who asked for mail, from a seat or on their account page."""
        if not settings.MAIL_ENABLED:
            return
        for combatant in combatants.select_related("stand_in"):
            if _wants_stand_in_mail(combatant.stand_in, self.campaign):
                enqueue("mail", {"combatant": combatant.pk, **self._payload()}, campaign=self.campaign)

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


def mail_without_a_seat(user: User, subject: str, text: str, path: str) -> None:
    """From a job, about a battle outside any campaign, if they asked for that on their account page."""
    if user.email and user.mail_as_stand_in:
        _send(user, subject, text, f"{settings.SITE_URL}{path}", reverse("accounts:profile"))


@job_kind("mail", sends=True, attempts=6)
def _send_mail(run: JobRun) -> None:
    notice = run.payload
    user = _stand_in_of(notice["combatant"]) if "combatant" in notice else _subscriber_in(notice["seat"])
    if user is None:
        return
    if _has_subscribed(user, run.job.campaign_id):
        settings_page = reverse("referee:seat", args=notice["arguments"][:1])
    else:
        settings_page = reverse("accounts:profile")
    _send(user, notice["subject"], notice["text"], _link(notice), settings_page)


def _send(user: User, subject: str, text: str, link: str, settings_page: str) -> None:
    body = f"{text}\n\n{link}\n\n-- \nYou asked for these notices. To stop them: {settings.SITE_URL}{settings_page}\n"
    mail.send(user.email, subject, body)


def _subscriber_in(seat_id: int) -> User | None:
    """Looked up as the mail goes out, since they may have left or changed their mind while it waited."""
    return User.objects.filter(seats=seat_id, seats__left_at=None, seats__mail_subscription__isnull=False).first()


def _stand_in_of(combatant_id: int) -> User | None:
    combatant = Combatant.objects.select_related("stand_in", "battle__campaign").filter(pk=combatant_id).first()
    if combatant is None or not _wants_stand_in_mail(combatant.stand_in, combatant.battle.campaign):
        return None
    return combatant.stand_in


def _wants_stand_in_mail(user: User | None, campaign: Campaign) -> bool:
    return user is not None and bool(user.email) and (user.mail_as_stand_in or _has_subscribed(user, campaign.pk))


def _has_subscribed(user: User, campaign_id: int | None) -> bool:
    return user.seats.filter(campaign=campaign_id, left_at=None, mail_subscription__isnull=False).exists()


@job_kind("webhook", sends=True, attempts=6)
def _post_to_webhook(run: JobRun) -> None:
    notice = run.payload
    webhook = Webhook.objects.filter(campaign=run.job.campaign).first()
    if webhook is None:
        return
    if webhook.quiet_until and webhook.quiet_until > timezone.now():
        raise NotYet(webhook.quiet_until)
    reply = discord.post(webhook.url, notice["subject"], notice["text"], _link(notice))
    if reply.pause:
        Webhook.objects.filter(url=webhook.url).update(quiet_until=timezone.now() + reply.pause)
    if reply.is_gone:
        disconnect(webhook, "Discord no longer knows its webhook.")
    reply.require_success()


@transaction.atomic
def disconnect(webhook: Webhook, why: str) -> None:
    """Unless a referee has just set another."""
    if Webhook.objects.filter(pk=webhook.pk, url=webhook.url).delete()[0]:
        text = f"The Discord channel is disconnected. {why} A referee can connect one under Options."
        announce(webhook.campaign, "webhook", text)


def _link(notice: dict[str, Any]) -> str:
    path = reverse(notice["page"], args=notice["arguments"])
    return f"{settings.SITE_URL}{path}"
