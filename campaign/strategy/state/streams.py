"""Dice that can be checked afterwards (C17), and ids that tell nothing (C14).

Only SHA-256 and HMAC are used, so a player can repeat the check with any tool.
"""

import hmac
from hashlib import sha256

from tabletop.dice import Dice

_ID_LENGTH = 12


def turn_seed(secret: str, turn: int) -> str:
    """One turn's seed. Publishing it reveals neither the campaign's secret nor another turn's seed."""
    return _keyed_hash(secret, f"turn {turn}")


def commitment(seed: str) -> str:
    """What is published before a turn's orders open: the SHA-256 of its seed."""
    return sha256(seed.encode()).hexdigest()


def stream_seed(seed: str, system: str, purpose: str) -> str:
    return _keyed_hash(seed, f"{system}/{purpose}")


def stream(seed: str, system: str, purpose: str) -> Dice:
    """The dice for one purpose at one system in the turn that `seed` belongs to."""
    return Dice(stream_seed(seed, system, purpose))


def opaque_id(kind: str, key: str, *parts: str | int) -> str:
    """An id that is the same for the same parts, and says nothing of them to anyone without `key`."""
    message = "/".join(str(part) for part in (kind, *parts))
    return f"{kind}-{_keyed_hash(key, message)[:_ID_LENGTH]}"


def _keyed_hash(key: str, message: str) -> str:
    return hmac.digest(key.encode(), message.encode(), "sha256").hex()
