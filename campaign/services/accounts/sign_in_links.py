"""Links that sign a browser in with no password."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from campaign.models.campaigns import Campaign
from campaign.models.credentials import SignInLink, digest_of, new_secret
from campaign.models.users import User
from campaign.services.accounts import browsers
from campaign.services.errors import StaleError

LIFETIME = timedelta(days=7)
OTHER_DEVICE_LIFETIME = timedelta(minutes=15)


def issue_sign_in_link(
    user: User, campaign: Campaign | None = None, lifetime: timedelta = LIFETIME, *, seed: str = ""
) -> str:
    """The path of a link that signs one browser in as `user`.

    With a `campaign` it is a demo's seat: it lands there, and works until it expires or is revoked.
    """
    secret = new_secret(seed=seed)
    if not SignInLink.issued_as(secret):
        SignInLink.objects.create(
            user=user, campaign=campaign, digest=digest_of(secret), expires_at=timezone.now() + lifetime
        )
    return reverse("accounts:enter", args=[secret])


def open_sign_in_link(secret: str) -> SignInLink | None:
    link = SignInLink.opened_by(secret)
    return link if link and link.purpose == SignInLink.Purpose.SIGN_IN and link.user.is_active else None


def use_up(link: SignInLink) -> None:
    """Of two browsers that try at once, one gets in."""
    if not SignInLink.live().filter(pk=link.pk).update(revoked_at=timezone.now()):
        raise StaleError("That link has already been used.")


def was_own_link(user: User, secret: str) -> bool:
    return user.sign_in_links.filter(digest=digest_of(secret)).exists()


def live_links(user: User) -> QuerySet[SignInLink]:
    """Every link that lets its holder into this account, password resets included."""
    return SignInLink.live().filter(user=user).select_related("campaign", "issued_by")


@transaction.atomic
def revoke_link(user: User, link_id: int) -> None:
    """Also signs out any browser that has used it."""
    if not SignInLink.objects.filter(user=user, pk=link_id).update(revoked_at=timezone.now()):
        raise Http404
    browsers.sign_out_link(user, link_id)


def revoke_links(user: User) -> None:
    SignInLink.live().filter(user=user).update(revoked_at=timezone.now())


@transaction.atomic
def sign_out_elsewhere(user: User, session_key: str | None) -> None:
    """End every other session, and the links by which one could begin again."""
    revoke_links(user)
    browsers.sign_out_all(user, but=session_key)
