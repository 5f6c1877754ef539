"""How far a person's export or import has got. It is kept in the cache, which needs no write lock."""

from time import monotonic

from django.core.cache import cache
from msgspec import Struct

from campaign.models.users import User

_KEPT_SECONDS = 120
_EVERY_SECONDS = 0.25


class Progress(Struct, frozen=True):
    step: str
    percent: int
    """Of this step."""


def progress_of(user: User) -> Progress | None:
    """None when this person has no export or import under way."""
    found = cache.get(_key(user))
    return Progress(*found) if found else None


class Meter:
    """A context in which one person's work reports its progress."""

    def __init__(self, user: User) -> None:
        self._key = _key(user)
        self._step, self._total, self._done, self._shown_at = "", 0, 0, 0.0

    def __enter__(self) -> "Meter":
        return self

    def __exit__(self, *_: object) -> None:
        cache.delete(self._key)

    def begin(self, step: str, total: int = 1) -> None:
        self._step, self._total, self._done = step, total, 0
        self._show()

    def advance(self) -> None:
        self._done += 1
        if monotonic() - self._shown_at >= _EVERY_SECONDS:
            self._show()

    def _show(self) -> None:
        self._shown_at = monotonic()
        cache.set(self._key, (self._step, min(100, 100 * self._done // max(1, self._total))), _KEPT_SECONDS)


def _key(user: User) -> str:
    return f"transfer/{user.pk}"
