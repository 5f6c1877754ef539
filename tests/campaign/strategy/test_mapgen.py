from itertools import combinations
from math import dist

import msgspec
import pytest

from campaign.strategy.setup.mapgen import MOST_SYSTEMS, generate_map, judge_fairness
from campaign.strategy.setup.mapgen.names import star_names
from campaign.strategy.state.starmap import Planet, StarMap, System, Zone
from tabletop.dice import Dice
from tabletop.errors import InputError
from tabletop.slugs import slug

SIZES = [(2, 6), (2, 12), (3, 20), (4, 30), (6, 50), (12, 90)]


@pytest.mark.parametrize(("factions", "systems"), SIZES)
@pytest.mark.parametrize("seed", [1, 2])
def test_c3_generated_maps_are_playable_and_fair(factions, systems, seed):
    generated = generate_map(factions, systems, seed)
    assert generated.starmap.problems() == []
    assert (len(set(generated.homes)), len(generated.starmap.systems)) == (factions, systems)
    assert judge_fairness(generated.starmap, generated.homes).is_fair


def test_c3_one_seed_gives_one_map():
    first, again, other = (msgspec.json.encode(generate_map(4, 30, seed)) for seed in (7, "7", 8))
    assert first == again != other


def test_c1_capitals_pay_150_and_other_worlds_10_to_60():
    generated = generate_map(6, 50, 3)
    planets = {system.id: system.planet for system in generated.starmap.systems if system.planet}
    capitals = [planets.pop(home) for home in generated.homes]
    assert {(planet.income, planet.shipyard) for planet in capitals} == {(150, True)}
    assert all(10 <= planet.income <= 60 for planet in planets.values())
    assert any(system.objective for system in generated.starmap.systems)


def test_stars_stand_apart_and_no_lanes_cross():
    starmap = generate_map(6, 60, 5).starmap
    assert min(dist(one.centre, other.centre) for one, other in combinations(starmap.systems, 2)) > 1.7

    def side(start, end, point):
        a, b, c = (starmap.system(name) for name in (start, end, point))
        return (b.q - a.q) * (c.r - a.r) - (b.r - a.r) * (c.q - a.q)

    def straddles(lane, other):
        return side(*lane, other[0]) * side(*lane, other[1]) < 0

    assert not [pair for pair in combinations(starmap.lanes, 2) if straddles(*pair) and straddles(*pair[::-1])]


def test_there_are_enough_different_names_for_the_largest_map():
    assert len({slug(name) for name in star_names(Dice(1))}) == len(list(star_names(Dice(1)))) > MOST_SYSTEMS


@pytest.mark.parametrize(
    ("factions", "systems", "cause"),
    [(1, 20, "2 to 16 factions"), (17, 99, "2 to 16"), (4, 11, "at least 12 systems"), (2, 2001, "at most 2,000")],
)
def test_impossible_sizes_are_refused(factions, systems, cause):
    with pytest.raises(InputError, match=cause):
        generate_map(factions, systems, 1)


def test_c3_fairness_shares_the_frontier_and_finds_a_lopsided_map():
    incomes = {"a": 150, "b": 60, "c": 40, "d": 10, "e": 150}
    systems = tuple(
        System(id=name, name=name, q=q, r=0, planet=Planet(name=name, income=income, zones=(Zone(id=name, name=name),)))
        for q, (name, income) in enumerate(incomes.items())
    )
    fairness = judge_fairness(StarMap(systems=systems, lanes=tuple(zip("abcd", "bcde", strict=True))), ["a", "e"])
    assert [(share.income, share.worlds, share.nearest_rival) for share in fairness.shares] == [
        (230, 2, 4),
        (180, 2, 4),
    ]
    assert (fairness.income_gap, fairness.is_fair) == (50, False)
