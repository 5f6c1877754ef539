"""Opting in and out."""

from django.conf import settings
from django.db import transaction

from campaign.models.campaigns import Campaign, Seat
from campaign.models.notices import MailSubscription, Webhook
from campaign.services.access import Access
from campaign.services.notices import discord
from campaign.services.notices.delivery import Notice
from campaign.services.throttles import TEST_NOTICES
from tabletop.errors import InputError

LONGEST_WEBHOOK = 400


def gets_mail(seat: Seat) -> bool:
    return MailSubscription.objects.filter(seat=seat).exists()


def set_mail(access: Access, wanted: bool) -> None:
    if not wanted:
        MailSubscription.objects.filter(seat=access.seat).delete()
    elif not settings.MAIL_ENABLED:
        raise InputError("This site sends no mail. Whoever runs it can set EMAIL_URL.")
    elif not access.user.email:
        raise InputError("Add a mail address to your account first.")
    else:
        MailSubscription.objects.get_or_create(seat=access.seat)


def has_webhook(campaign: Campaign) -> bool:
    return Webhook.objects.filter(campaign=campaign).exists()


@transaction.atomic
def set_webhook(access: Access, url: str) -> None:
    """Send public notices to this webhook, starting with a greeting that shows whether it works."""
    access.require_referee()
    campaign, url = access.campaign, url.strip()
    discord.check_address(url)
    TEST_NOTICES.spend(access.user.pk)
    Webhook.objects.update_or_create(campaign=campaign, defaults={"url": url})
    greeting = "This channel will hear when turns open and deadlines near. It is never told a faction's secrets."
    Notice(campaign, "connected", greeting, "referee:log").post()


def remove_webhook(access: Access) -> None:
    access.require_referee()
    Webhook.objects.filter(campaign=access.campaign).delete()
