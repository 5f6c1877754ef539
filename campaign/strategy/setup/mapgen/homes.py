"""Choosing home stars that are equally far from their rivals, with equal room around them."""

from collections import Counter
from collections.abc import Container, Sequence
from functools import cache
from math import cos, dist, hypot, sin, sqrt, tau
from statistics import fmean

import networkx as nx

from campaign.strategy.setup.mapgen.layout import Hex, point
from tabletop.dice import Dice

_LARGEST_RING = 7
"""More homes than this on one ring would leave the middle of the map to nobody."""
_NUDGES_A_HOME, _NUDGES_ON_A_HUGE_MAP = 30, 8
_HUGE_MAP = 500
_GOLDEN_TURN = (3 - sqrt(5)) / 2


def choose_homes(
    stars: list[Hex], lanes: "nx.Graph[int]", count: int, dice: Dice, barred: Container[int] = ()
) -> list[int]:
    """Start from an even pattern, then nudge one home at a time, keeping each nudge that is no less fair.

    The lanes must be connected, and at least `count` stars not `barred`.
    """

    @cache
    def jumps_from(star: int) -> list[int]:
        jumps = nx.single_source_shortest_path_length(lanes, star)
        return [jumps[other] for other in range(len(stars))]

    def unfairness(homes: list[int]) -> float:
        dead_ends = sum(len(lanes[home]) == 1 for home in homes)
        return _unfairness(homes, [jumps_from(home) for home in homes]) + 3 * dead_ends

    homes = _even_pattern(stars, count, dice, barred)
    least = unfairness(homes)
    nudges = _NUDGES_A_HOME if len(stars) <= _HUGE_MAP else _NUDGES_ON_A_HUGE_MAP
    for attempt in range(count * nudges):
        mover = attempt % count
        nudged = homes[mover]
        for _ in range(dice.roll(3)):
            nudged = dice.pick(sorted(lanes[nudged]))
        if nudged in homes or nudged in barred:
            continue
        trial = [*homes[:mover], nudged, *homes[mover + 1 :]]
        if (score := unfairness(trial)) <= least:
            homes, least = trial, score
    return homes


def _even_pattern(stars: list[Hex], count: int, dice: Dice, barred: Container[int]) -> list[int]:
    """The stars nearest to the points of a ring or, for many factions, of a sunflower head."""
    points = [point(place) for place in stars]
    middle_x, middle_y = (fmean(axis) for axis in zip(*points, strict=True))
    points = [(x - middle_x, y - middle_y) for x, y in points]
    rim = max(hypot(*place) for place in points)
    start = 0.5 if count == 2 else dice.roll(360) / 360
    homes: list[int] = []
    for seat in range(count):
        if count <= _LARGEST_RING:
            radius, turn = 0.75 * rim, start + seat / count
        else:
            radius, turn = rim * sqrt((seat + 0.5) / count), start + seat * _GOLDEN_TURN
        wanted = radius * cos(turn * tau), radius * sin(turn * tau)
        free = (star for star in range(len(stars)) if star not in homes and star not in barred)
        homes.append(min((dist(points[star], wanted), star) for star in free)[1])
    return homes


def _unfairness(homes: list[int], jumps: Sequence[list[int]]) -> float:
    """Lower is better. The weights put equal distance to the nearest rival first, then equal room, then elbow room."""
    to_rivals = [sorted(row[home] for home in homes)[1:] for row in jumps]
    nearest = [rivals[0] for rivals in to_rivals]
    next_nearest = [rivals[:2][-1] for rivals in to_rivals]
    rooms = Counter(_sole_claimant(column) for column in zip(*jumps, strict=True))
    sizes = [rooms[seat] for seat in range(len(homes))]
    fair_size = len(jumps[0]) / len(homes)
    crowding = sum(1 / gap for gap in nearest) / len(homes)
    return (
        4 * (max(nearest) - min(nearest))
        + 2 * (sum(nearest) / len(homes) - min(nearest))
        + (max(next_nearest) - min(next_nearest))
        + 8 * (max(sizes) - min(sizes)) / fair_size
        + 40 * crowding
        - min(nearest)
        + (0 if rooms[None] else 6)  # with no frontier there would be no objective to fight over
    )


def _sole_claimant(jumps: tuple[int, ...]) -> int | None:
    least = min(jumps)
    return jumps.index(least) if jumps.count(least) == 1 else None
