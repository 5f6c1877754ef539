"""Where the stars stand and which lanes join them. A star is its index in the list of hexes."""

from collections.abc import Iterator
from itertools import combinations
from math import ceil, sqrt

import networkx as nx

from tabletop.dice import Dice

Hex = tuple[int, int]

_SPACING = 2
"""Stars stand at least this many hexes apart, which leaves room for their names."""
_HEXES_A_STAR = 6
_ASPECT = 1.4
"""A map is this much wider than it is tall, like the screens that show it."""
_LONGEST_LANE = 5
_LANES_A_STAR = 1.6


def point(place: Hex) -> tuple[float, float]:
    """A hex's centre on a map squeezed to a circle, so that distance from the middle means nearness to the rim."""
    q, r = place
    return (q + r / 2) / _ASPECT, r * sqrt(3) / 2


def scatter_stars(count: int, dice: Dice) -> list[Hex]:
    """Stars evenly but irregularly spread over an oval, the most central first."""
    reach = ceil(sqrt(count * _HEXES_A_STAR)) + _SPACING
    hexes = sorted(hexes_around((0, 0), reach), key=_from_middle)[: 2 * count * _HEXES_A_STAR]
    stars: list[Hex] = []
    crowded: set[Hex] = set()
    for place in sorted(hexes, key=lambda _: dice.roll(len(hexes))):
        if place not in crowded:
            stars.append(place)
            crowded.update(hexes_around(place, _SPACING - 1))
    return sorted(stars, key=_from_middle)[:count]


def lay_lanes(stars: list[Hex], dice: Dice) -> "nx.Graph[int]":
    """A connected web of short lanes, none of which crosses another or brushes a third star.

    Both properties come from starting with the Gabriel graph. Lanes are then removed, long ones more readily, to
    leave choke points, but only where a short way round remains and no dead end is made.
    """
    lanes: nx.Graph[int] = nx.Graph()
    lanes.add_nodes_from(range(len(stars)))
    lanes.add_edges_from(_gabriel_lanes(stars))
    by_weakness = sorted(
        lanes.edges, key=lambda lane: -squared_distance(stars[lane[0]], stars[lane[1]]) - dice.roll(10)
    )
    surplus = len(by_weakness) - int(len(stars) * _LANES_A_STAR)
    for one, other in by_weakness:
        if surplus <= 0:
            break
        if min(len(lanes[one]), len(lanes[other])) > 2 and set(lanes[one]) & set(lanes[other]):
            lanes.remove_edge(one, other)
            surplus -= 1
    return lanes


def _gabriel_lanes(stars: list[Hex]) -> Iterator[tuple[int, int]]:
    """Every pair of stars with no third on or inside the circle that has their lane as its diameter."""
    index = {place: star for star, place in enumerate(stars)}
    for star, place in enumerate(stars):
        near = [other for other in hexes_around(place, _LONGEST_LANE) if other in index and other != place]
        blocked = set()
        for one, other in combinations(sorted(near, key=lambda there: squared_distance(place, there)), 2):
            if squared_distance(place, one) + squared_distance(one, other) <= squared_distance(place, other):
                blocked.add(other)
        yield from ((star, index[other]) for other in near if other not in blocked and star < index[other])


def hexes_around(place: Hex, reach: int) -> Iterator[Hex]:
    for across in range(-reach, reach + 1):
        for down in range(max(-reach, -across - reach), min(reach, reach - across) + 1):
            yield place[0] + across, place[1] + down


def squared_distance(one: Hex, other: Hex) -> int:
    """The square of the distance as the crow flies, which on this grid is a whole number."""
    across, down = one[0] - other[0], one[1] - other[1]
    return across * across + across * down + down * down


def _from_middle(place: Hex) -> float:
    x, y = point(place)
    return x * x + y * y
