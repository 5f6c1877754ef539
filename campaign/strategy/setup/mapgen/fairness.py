"""How evenly a map, generated or drawn by hand, treats its homes (C3)."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from campaign.strategy.state.starmap import StarMap

INCOME_TOLERANCE = Fraction(1, 10)
JUMP_TOLERANCE = 1


class HomeShare(Struct, frozen=True, kw_only=True):
    """What lies nearer to one home than to any other."""

    home: str
    worlds: int
    income: int
    """Of those worlds, the capital included, and an equal part of each world that is as near to a rival."""
    shipyards: int
    nearest_rival: int
    """In jumps."""


class Fairness(Struct, frozen=True):
    shares: tuple[HomeShare, ...]

    @property
    def income_gap(self) -> int:
        incomes = [share.income for share in self.shares]
        return max(incomes) - min(incomes)

    @property
    def jump_gap(self) -> int:
        jumps = [share.nearest_rival for share in self.shares]
        return max(jumps) - min(jumps)

    @property
    def has_like_incomes(self) -> bool:
        return self.income_gap <= INCOME_TOLERANCE * max(share.income for share in self.shares)

    @property
    def has_like_distances(self) -> bool:
        return self.jump_gap <= JUMP_TOLERANCE

    @property
    def is_fair(self) -> bool:
        return self.has_like_incomes and self.has_like_distances


def nearest_homes(starmap: StarMap, homes: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """For each system of a connected map, the home or homes that are fewest jumps from it."""
    jumps = {home: starmap.within(home) for home in homes}
    claims = {}
    for system in starmap.by_id:
        least = min(jumps[home][system] for home in homes)
        claims[system] = tuple(home for home in homes if jumps[home][system] == least)
    return claims


def judge_fairness(starmap: StarMap, homes: Sequence[str]) -> Fairness:
    """The map must be connected, with two homes or more."""
    claims = nearest_homes(starmap, homes)
    planets = [(system.planet, claims[system.id]) for system in starmap.systems if system.planet]
    shares = []
    for home in homes:
        own = [planet for planet, claimants in planets if claimants == (home,)]
        income = sum(Fraction(planet.income, len(claimants)) for planet, claimants in planets if home in claimants)
        jumps = starmap.within(home)
        shares.append(
            HomeShare(
                home=home,
                worlds=len(own),
                income=int(income),
                shipyards=sum(planet.shipyard for planet in own),
                nearest_rival=min(jumps[rival] for rival in homes if rival != home),
            )
        )
    return Fairness(tuple(shares))
