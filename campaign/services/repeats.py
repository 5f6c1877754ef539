"""A repeat is the same id with the same content. The same id with other content is a new request."""

from datetime import timedelta
from hashlib import sha256
from typing import Any
from uuid import UUID, uuid4, uuid5

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from campaign.models.receipts import Receipt
from campaign.models.users import User

_KEPT_FOR = timedelta(days=90)


def token_for(token: UUID | None, *content: object) -> UUID | None:
    """For a token that only marks a request as made."""
    return uuid5(token, _digest(content)) if token else None


def id_for(sender: User, chosen: UUID | None, made: QuerySet[Any], *content: object) -> UUID:
    """For an id that names what is made: `chosen`, unless it names one of `made` that had other content."""
    if chosen is None:
        return uuid4()
    receipt, digest = uuid5(chosen, f"{made.model._meta.label} {sender.pk}"), _digest(content)
    if made.filter(pk=chosen).exists():
        is_other = Receipt.objects.filter(id=receipt).exclude(digest=digest).exists()
        return uuid5(chosen, digest) if is_other else chosen
    Receipt.objects.filter(created_at__lt=timezone.now() - _KEPT_FOR).delete()
    Receipt.objects.update_or_create(id=receipt, defaults={"digest": digest})
    return chosen


def _digest(content: object) -> str:
    return sha256(msgspec.json.encode(msgspec.to_builtins(content, str_keys=True), order="sorted")).hexdigest()
