"""Who may make an account. Beyond the computer that runs the site, that takes an invitation or the hosts' choice."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from campaign.models.credentials import AccountInvitation, SignUpPolicy, digest_of, new_secret
from campaign.models.users import User
from campaign.services.accounts.hosts import require_host
from campaign.services.addresses import is_loopback, is_private_site
from campaign.services.errors import StaleError
from tabletop.errors import InputError

LIFETIME = timedelta(days=14)
HOST_LIFETIME = timedelta(days=2)


def may_sign_up(address: str) -> bool:
    """Whether a visitor from `address` needs no invitation."""
    return (is_private_site() and is_loopback(address)) or is_sign_up_open()


def is_sign_up_open() -> bool:
    return SignUpPolicy.objects.filter(is_open=True).exists()


def set_sign_up(host: User, *, is_open: bool) -> None:
    require_host(host)
    SignUpPolicy.objects.update_or_create(pk=1, defaults={"is_open": is_open})


def open_invitations(host: User) -> QuerySet[AccountInvitation]:
    require_host(host)
    return AccountInvitation.live().select_related("issued_by")


@transaction.atomic
def invite(host: User, note: str, *, seed: str = "") -> tuple[AccountInvitation, str]:
    """An invitation to make an account, and its path. It withdraws any earlier one with the same note."""
    require_host(host)
    if not note.strip():
        raise InputError("Say whom the invitation is for.", place="note")
    return _issue(LIFETIME, seed, issued_by=host, note=note.strip(), as_host=False)


@transaction.atomic
def invite_host() -> str:
    """The path of a link that makes one person a host. Only a command on the server may ask for it."""
    return _issue(HOST_LIFETIME, as_host=True)[1]


def revoke(host: User, invitation_id: int) -> None:
    require_host(host)
    if not AccountInvitation.objects.filter(pk=invitation_id).update(revoked_at=timezone.now()):
        raise Http404


@transaction.atomic
def accept(user: User, invitation: AccountInvitation) -> None:
    """Use the invitation up. For a new account, call it in the transaction that makes that."""
    if not AccountInvitation.live().filter(pk=invitation.pk).update(revoked_at=timezone.now()):
        raise StaleError("That link has already been used.")
    if invitation.as_host:
        user.is_staff = True
        user.save(update_fields=["is_staff"])


def _issue(lifetime: timedelta, seed: str = "", **terms: object) -> tuple[AccountInvitation, str]:
    now, secret = timezone.now(), new_secret(seed=seed)
    if again := AccountInvitation.issued_as(secret):
        return again, reverse("accounts:admit", args=[secret])
    AccountInvitation.live().filter(**terms).update(revoked_at=now)
    invitation = AccountInvitation.objects.create(digest=digest_of(secret), expires_at=now + lifetime, **terms)
    return invitation, reverse("accounts:admit", args=[secret])
