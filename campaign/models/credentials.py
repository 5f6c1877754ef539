"""Secrets that let their holder in. Only a hash of each is stored, so each is shown once."""

import hashlib
import secrets
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from campaign.models.battles import Combatant
from campaign.models.campaigns import Campaign, Seat
from campaign.models.users import User


def new_secret(prefix: str = "", seed: str = "") -> str:
    """One `seed` gives one secret, so a page that is reloaded can show it again although no copy is kept."""
    if not seed:
        return prefix + secrets.token_urlsafe(24)
    return prefix + urlsafe_base64_encode(salted_hmac("credential", seed, algorithm="sha256").digest()[:24])


def digest_of(secret: str) -> str:
    """A fast hash is enough: the secrets are 192 random bits, not passwords."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Credential(models.Model):
    exported = False

    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True
        ordering = ["-created_at", "-pk"]

    @classmethod
    def live(cls) -> models.QuerySet[Self]:
        unexpired = models.Q(expires_at=None) | models.Q(expires_at__gt=timezone.now())
        return cls._default_manager.filter(unexpired, revoked_at=None)

    @classmethod
    def issued_as(cls, secret: str) -> Self | None:
        """Even if it no longer works."""
        return cls._default_manager.filter(digest=digest_of(secret)).first()

    @classmethod
    def opened_by(cls, secret: str) -> Self | None:
        return cls.live().filter(digest=digest_of(secret)).first()


class PersonalToken(Credential):
    """Signs a script in to the API as its owner."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    last_used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class CalendarLink(Credential):
    """Lets a calendar program read one person's games, for as long as they keep that seat."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="calendar_links")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"calendar of {self.user}"


class SignInLink(Credential):
    """Signs a browser in with no password, or lets its holder choose a new one."""

    class Purpose(models.TextChoices):
        SIGN_IN = "sign-in"
        PASSWORD_RESET = "password-reset"

    user = models.ForeignKey(User, models.CASCADE, related_name="sign_in_links")
    purpose = models.CharField(max_length=20, choices=Purpose.choices, default=Purpose.SIGN_IN)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="sign_in_links")
    issued_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.purpose} link for {self.user}"


class Invitation(Credential):
    """Gives one person a seat or, with a `combatant`, the command of one side in one battle (C15)."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Seat.Role, default=Seat.Role.PLAYER)
    faction = models.CharField(max_length=100, blank=True)
    # Its holder keeps this seat until the invitation is accepted.
    replaces = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    combatant = models.ForeignKey(Combatant, models.CASCADE, null=True, related_name="invitations")
    issued_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    accepted_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"invitation to {self.campaign}"


class AccountInvitation(Credential):
    """Lets one person make an account where sign-up is closed or, `as_host`, makes one person a host of the site."""

    note = models.CharField(max_length=60, blank=True)
    as_host = models.BooleanField(default=False)
    # Nobody, for one that a command printed.
    issued_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.note or "invitation to the site"


class SignUpPolicy(models.Model):
    """The hosts' choice, in one row at most. With none, sign-up is by invitation."""

    is_open = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "open sign-up" if self.is_open else "sign-up by invitation"
