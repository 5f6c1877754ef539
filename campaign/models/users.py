"""The people who sign in."""

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """An account. What it may do depends on its seats, campaign by campaign."""

    # A stand-in (C15) has no seat to ask for notices from.
    mail_as_stand_in = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.get_full_name() or self.username
