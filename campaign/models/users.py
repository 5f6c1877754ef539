"""The people who sign in, and the browsers that they are signed in on."""

import unicodedata
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


def fold_name(name: str) -> str:
    """What two names share if they differ only in letter case. Databases agree on that for A to Z alone."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


class User(AbstractUser):
    """An account. What it may do depends on its seats, campaign by campaign. `is_staff` marks a host of the site."""

    # Covers every battle fought with no seat to ask for notices from: as a stand-in (C15), or in a one-off.
    mail_as_stand_in = models.BooleanField(default=False)
    # Not unique: an older site may have both Émile and émile.
    folded_name = models.TextField(db_index=True, editable=False, default="")

    def __str__(self) -> str:
        return self.get_full_name() or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold_name(self.username)
        super().save(*args, **kwargs)

    @classmethod
    def named(cls, name: str) -> "User | None":
        """Phones capitalise the first letter, so a name is matched in any case, unless that would be a guess."""
        alike = list(cls.objects.filter(folded_name=fold_name(name)))
        return alike[0] if len(alike) == 1 else next((user for user in alike if user.username == name), None)


class Browser(models.Model):
    """Whose one of Django's sessions is, and what to call it. It lets nobody in, and means nothing once that ends."""

    user = models.ForeignKey(User, models.CASCADE, related_name="browsers")
    session_key = models.CharField(max_length=40, unique=True)
    device = models.CharField(max_length=60, blank=True)
    first_seen_at = models.DateTimeField(default=timezone.now)
    last_seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.device or "A browser"
