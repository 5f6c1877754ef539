"""Proof that something a device kept was acted on, so that sending it again does nothing."""

from collections.abc import Iterable
from uuid import UUID

from campaign.models.receipts import Receipt


def has_receipt(token: UUID) -> bool:
    return Receipt.objects.filter(id=token).exists()


def keep_receipts(tokens: Iterable[UUID]) -> None:
    Receipt.objects.bulk_create([Receipt(id=token) for token in tokens], ignore_conflicts=True)
