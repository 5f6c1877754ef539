"""What was first sent with an id that its sender chose."""

from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    exported = False

    id = models.UUIDField(primary_key=True)
    digest = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"receipt {self.id}"
