"""A Redis cache that is merely empty while Redis is away, so that pages still load and orders are still saved."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)


@contextmanager
def _if_reachable() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        logger.warning("the cache is away: %s", error)


class ForgivingRedisCache(RedisCache):
    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        with _if_reachable():
            return super().get(key, default, version)
        return default

    def set(self, *arguments: Any, **options: Any) -> None:
        with _if_reachable():
            super().set(*arguments, **options)

    def add(self, *arguments: Any, **options: Any) -> bool:
        with _if_reachable():
            return super().add(*arguments, **options)
        return True

    def delete(self, key: Any, version: int | None = None) -> bool:
        with _if_reachable():
            return super().delete(key, version)
        return False

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        with _if_reachable():
            return super().incr(key, delta, version)
        return delta
