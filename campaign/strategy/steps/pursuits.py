"""The order in which pursuers choose their next jump (C5)."""

from collections.abc import Iterator, Mapping, Sequence

from campaign.strategy.state.forces import Fleet
from campaign.strategy.state.lots import lot


def quarries_first(pursuers: Sequence[Fleet], fleets: Mapping[str, Fleet], seed: str) -> Iterator[Fleet]:
    """Each comes after the fleet that it pursues. Where pursuits run in a ring, lots say who sets off first."""
    left = {fleet.id: fleet for fleet in pursuers}

    def precedence(fleet: Fleet) -> tuple[bool, str]:
        return fleets[fleet.pursuing or ""].system == fleet.system, lot(seed, fleet.faction)

    while left:
        ready = [fleet for fleet in left.values() if fleet.pursuing not in left]
        for fleet in ready or [min(_ring(left), key=precedence)]:
            yield left.pop(fleet.id)


def _ring(pursuers: Mapping[str, Fleet]) -> list[Fleet]:
    """Each of `pursuers` pursues another of them."""
    chain = [next(iter(pursuers))]
    while (quarry := pursuers[chain[-1]].pursuing or "") not in chain:
        chain.append(quarry)
    return [pursuers[key] for key in chain[chain.index(quarry) :]]
