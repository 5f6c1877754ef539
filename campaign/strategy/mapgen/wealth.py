"""Dealing out worlds so that every home has the same riches within its reach."""

from fractions import Fraction

import networkx as nx
from msgspec import Struct
from msgspec.structs import replace

from spacebattle.dice import Dice

CAPITAL_INCOME = 150
_POOREST, _RICHEST, _STEP = 10, 60, 5
_OBJECTIVE_POINTS = 2
_DEEP_SPACE_ONE_IN = 6
_SHIPYARD_EVERY = 6


class Lot(Struct, frozen=True):
    """A world before it has names."""

    income: int
    zones: int
    shipyard: bool = False
    objective: int = 0


def deal_worlds(lanes: "nx.Graph[int]", homes: list[int], dice: Dice) -> dict[int, Lot]:
    """The stars that get a world; the rest are deep space.

    Each home's own stars, nearest first, are dealt the same hand. Stars as near to a rival are the frontier, and get
    the richest worlds and the objectives. Incomes are then adjusted until the frontier favours nobody.
    """
    jumps = {home: nx.single_source_shortest_path_length(lanes, home) for home in homes}
    claims = {star: _claimants(star, jumps) for star in lanes}
    provinces = {
        home: sorted((star for star in lanes if claims[star] == [home] and star != home), key=jumps[home].__getitem__)
        for home in homes
    }
    lots = dict.fromkeys(homes, Lot(CAPITAL_INCOME, zones=3, shipyard=True))
    hand = [_provincial_lot(rank, dice) for rank in range(min(map(len, provinces.values())))]
    for province in provinces.values():
        lots.update((star, lot) for star, lot in zip(province, hand, strict=False) if lot)
        lots.update((star, Lot(_POOREST, zones=1)) for star in province[len(hand) :: 2])
    lots.update(_frontier_lots(claims, len(homes), dice))
    _level_incomes(lots, claims, provinces)
    return lots


def _claimants(star: int, jumps: dict[int, dict[int, int]]) -> list[int]:
    least = min(row[star] for row in jumps.values())
    return [home for home, row in jumps.items() if row[star] == least]


def _provincial_lot(rank: int, dice: Dice) -> Lot | None:
    """Nothing for deep space, which is never among a home's two nearest stars."""
    has_shipyard = rank % _SHIPYARD_EVERY == _SHIPYARD_EVERY - 2
    if rank >= 2 and not has_shipyard and dice.roll(_DEEP_SPACE_ONE_IN) == 1:
        return None
    income = 15 + _STEP * dice.roll(6)
    return Lot(income, zones=1 if income < 35 else 2, shipyard=has_shipyard)


def _frontier_lots(claims: dict[int, list[int]], homes: int, dice: Dice) -> dict[int, Lot]:
    """Objectives go where the most homes meet, and at most one to each border."""
    frontier = sorted((star for star in claims if len(claims[star]) > 1), key=lambda star: -len(claims[star]))
    lots = {}
    objectives = dict.fromkeys((home for star in frontier for home in claims[star]), 0)
    for star in frontier:
        if all(objectives[home] < min(2, homes - 1) for home in claims[star]):
            lots[star] = Lot(_RICHEST, zones=3, objective=_OBJECTIVE_POINTS)
            objectives.update((home, objectives[home] + 1) for home in claims[star])
        else:
            lots[star] = Lot(20 + 10 * dice.roll(3), zones=dice.roll(2))
    return lots


def _level_incomes(lots: dict[int, Lot], claims: dict[int, list[int]], provinces: dict[int, list[int]]) -> None:
    """Move each home's total toward the middle one, a step a world at a time, beginning with its farthest world."""
    totals = dict.fromkeys(provinces, Fraction(0))
    for star, lot in lots.items():
        for home in claims[star]:
            totals[home] += Fraction(lot.income, len(claims[star]))
    target = sorted(totals.values())[len(totals) // 2]
    for home, province in provinces.items():
        worlds = [star for star in reversed(province) if star in lots]
        for star in worlds * (_RICHEST // _STEP):
            if 2 * abs(target - totals[home]) <= _STEP:
                break
            change = _STEP if totals[home] < target else -_STEP
            if _POOREST <= lots[star].income + change <= _RICHEST:
                lots[star] = replace(lots[star], income=lots[star].income + change)
                totals[home] += change
