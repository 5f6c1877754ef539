"""Supplying what a referee's own list of systems leaves out: places, lanes or homes."""

from heapq import nsmallest
from itertools import count
from math import hypot, sqrt

import networkx as nx

from campaign.strategy.setup.mapgen.homes import choose_homes
from campaign.strategy.setup.mapgen.layout import Hex, hexes_around, squared_distance
from campaign.strategy.state.starmap import StarMap
from tabletop.dice import Dice
from tabletop.errors import InputError

_LANE_LENGTH = 2.6
_PIVOTS = 20
_PASSES = 30
_NEIGHBOURS_TRIED = 8


def fair_homes(starmap: StarMap, factions: int) -> tuple[str, ...]:
    """Worlds of a playable map that would make fair capitals; worlds with shipyards, if there are enough."""
    systems = starmap.systems
    worlds = {star for star, system in enumerate(systems) if system.planet}
    yards = {star for star, system in enumerate(systems) if system.planet and system.planet.shipyard}
    if len(worlds) < factions:
        raise InputError(f"{factions} factions need {factions} worlds for capitals, and the map has {len(worlds)}")
    stars = {system.id: star for star, system in enumerate(systems)}
    lanes: nx.Graph[int] = nx.Graph((stars[one], stars[other]) for one, other in starmap.lanes)
    barred = set(lanes) - (yards if len(yards) >= factions else worlds)
    homes = choose_homes([(system.q, system.r) for system in systems], lanes, factions, Dice("homes"), barred)
    return tuple(systems[star].id for star in homes)


def join_neighbours(stars: list[Hex]) -> list[tuple[int, int]]:
    """Lanes between stars that have no third between them, and any more that it takes to connect them all."""
    lanes: nx.Graph[int] = nx.empty_graph(len(stars))
    for star, place in enumerate(stars):
        gaps = [(squared_distance(place, there), other) for other, there in enumerate(stars) if other != star]
        near = nsmallest(_NEIGHBOURS_TRIED, gaps)
        for rank, (gap, other) in enumerate(near):
            if all(nearer + squared_distance(stars[third], stars[other]) > gap for nearer, third in near[:rank]):
                lanes.add_edge(star, other)
    while not nx.is_connected(lanes):
        island = min(nx.connected_components(lanes), key=len)
        crossings = ((one, other) for one in sorted(island) for other in lanes if other not in island)
        lanes.add_edge(*min(crossings, key=lambda lane: squared_distance(stars[lane[0]], stars[lane[1]])))
    return sorted(lanes.edges)


def place_by_lanes(stars: int, lanes: list[tuple[int, int]]) -> list[Hex]:
    """Hexes on which distance as the crow flies is roughly distance in jumps.

    This is stress minimisation by stochastic gradient descent, against a few pivots and each star's near neighbours.
    The layouts of networkx would do as well, but they need NumPy.
    """
    dice = Dice("layout")
    terms = dice.shuffled(_wanted_distances(stars, lanes, dice))
    places = [complex(dice.roll(1000), dice.roll(1000)) / 1000 for _ in range(stars)]
    longest = max((jumps for _, _, jumps in terms), default=1)
    for done in range(_PASSES):
        boldness = longest**2 * (0.1 / longest**2) ** (done / (_PASSES - 1))
        for one, other, jumps in terms:
            apart = places[one] - places[other] or 0.01
            shift = min(1, boldness / jumps**2) * (abs(apart) - jumps) / 2 * apart / abs(apart)
            places[one] -= shift
            places[other] += shift
    return _snap([place * _LANE_LENGTH for place in places])


def _wanted_distances(stars: int, lanes: list[tuple[int, int]], dice: Dice) -> list[tuple[int, int, int]]:
    graph: nx.Graph[int] = nx.empty_graph(stars)
    graph.add_edges_from(lanes)
    pivots = set(dice.shuffled(range(stars))[:_PIVOTS])
    terms = []
    for star in range(stars):
        jumps = nx.single_source_shortest_path_length(graph, star, None if star in pivots else 2)
        terms += [(star, other, gap) for other, gap in jumps.items() if gap]
    return terms


def _snap(places: list[complex]) -> list[Hex]:
    """Each place's nearest hex that is not beside one already taken."""
    crowded: set[Hex] = set()
    stars = []
    for place in places:
        r = int(place.imag * 2 / sqrt(3))
        wanted = int(place.real - r / 2), r
        rings = ([spot for spot in hexes_around(wanted, reach) if spot not in crowded] for reach in count(1))
        free = next(ring for ring in rings if ring)
        star = min((hypot(q + r / 2 - place.real, r * sqrt(3) / 2 - place.imag), (q, r)) for q, r in free)[1]
        stars.append(star)
        crowded.update(hexes_around(star, 1))
    return stars
