"""The people who sign in."""

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """An account. What it may do depends on its seats, campaign by campaign."""

    # Covers every battle fought with no seat to ask for notices from: as a stand-in (C15), or in a one-off.
    mail_as_stand_in = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.get_full_name() or self.username
