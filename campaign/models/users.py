"""The people who sign in."""

from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """An account. What it may do depends on its seats, campaign by campaign."""

    def __str__(self) -> str:
        return self.get_full_name() or self.username
