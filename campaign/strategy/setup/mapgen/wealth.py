"""Dealing out worlds so that every home has the same riches within its reach."""

from fractions import Fraction

import networkx as nx
from msgspec import Struct
from msgspec.structs import replace

from campaign.strategy.settings import CampaignRules
from tabletop.dice import Dice

_GRADES = 10
"""Incomes run from the poorest world's to the richest's in this many steps."""
_OBJECTIVE_POINTS = 2
_DEEP_SPACE_ONE_IN = 6
_SHIPYARD_EVERY = 6


class Lot(Struct, frozen=True):
    """A world before it has names."""

    income: int
    zones: int
    shipyard: bool = False
    objective: int = 0


def deal_worlds(lanes: "nx.Graph[int]", homes: list[int], rules: CampaignRules, dice: Dice) -> dict[int, Lot]:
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
    lots = dict.fromkeys(homes, Lot(rules.capital_income, zones=3, shipyard=True))
    hand = [_provincial_lot(rank, rules, dice) for rank in range(min(map(len, provinces.values())))]
    for province in provinces.values():
        lots.update((star, lot) for star, lot in zip(province, hand, strict=False) if lot)
        lots.update((star, Lot(_income(0, rules), zones=1)) for star in province[len(hand) :: 2])
    lots.update(_frontier_lots(claims, len(homes), rules, dice))
    _level_incomes(lots, claims, provinces, rules)
    return lots


def _claimants(star: int, jumps: dict[int, dict[int, int]]) -> list[int]:
    least = min(row[star] for row in jumps.values())
    return [home for home, row in jumps.items() if row[star] == least]


def _income(grade: int, rules: CampaignRules) -> int:
    return rules.least_world_income + (rules.most_world_income - rules.least_world_income) * grade // _GRADES


def _provincial_lot(rank: int, rules: CampaignRules, dice: Dice) -> Lot | None:
    """Nothing for deep space, which is never among a home's two nearest stars."""
    has_shipyard = rank % _SHIPYARD_EVERY == _SHIPYARD_EVERY - 2
    if rank >= 2 and not has_shipyard and dice.roll(_DEEP_SPACE_ONE_IN) == 1:
        return None
    grade = 1 + dice.roll(6)
    return Lot(_income(grade, rules), zones=1 if grade < 5 else 2, shipyard=has_shipyard)


def _frontier_lots(claims: dict[int, list[int]], homes: int, rules: CampaignRules, dice: Dice) -> dict[int, Lot]:
    """Objectives go where the most homes meet, and at most one to each border."""
    frontier = sorted((star for star in claims if len(claims[star]) > 1), key=lambda star: -len(claims[star]))
    lots = {}
    objectives = dict.fromkeys((home for star in frontier for home in claims[star]), 0)
    for star in frontier:
        if all(objectives[home] < min(2, homes - 1) for home in claims[star]):
            lots[star] = Lot(_income(_GRADES, rules), zones=3, objective=_OBJECTIVE_POINTS)
            objectives.update((home, objectives[home] + 1) for home in claims[star])
        else:
            lots[star] = Lot(_income(2 + 2 * dice.roll(3), rules), zones=dice.roll(2))
    return lots


def _level_incomes(
    lots: dict[int, Lot], claims: dict[int, list[int]], provinces: dict[int, list[int]], rules: CampaignRules
) -> None:
    """Move each home's total toward the middle one, a step a world at a time, beginning with its farthest world."""
    totals = dict.fromkeys(provinces, Fraction(0))
    for star, lot in lots.items():
        for home in claims[star]:
            totals[home] += Fraction(lot.income, len(claims[star]))
    step = max(1, _income(1, rules) - _income(0, rules))
    target = sorted(totals.values())[len(totals) // 2]
    for home, province in provinces.items():
        worlds = [star for star in reversed(province) if star in lots]
        for star in worlds * _GRADES:
            if 2 * abs(target - totals[home]) <= step:
                break
            change = step if totals[home] < target else -step
            if rules.least_world_income <= lots[star].income + change <= rules.most_world_income:
                lots[star] = replace(lots[star], income=lots[star].income + change)
                totals[home] += change
