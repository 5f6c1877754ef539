"""Where the rules leave a tie, lots decide it, and never a name (C17)."""

from collections.abc import Iterable
from functools import lru_cache

from campaign.strategy.state.streams import stream_seed


@lru_cache(maxsize=1024)
def lot(seed: str, name: str) -> str:
    """What a faction or system draws for the turn that `seed` belongs to. The lowest goes first."""
    return stream_seed(seed, "order", name)


def by_lot(seed: str, names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: lot(seed, name))
