from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundbridge.troops.losses import ship_losses
from groundbridge.troops.starters import STARTER_CATALOGUE
from groundbridge.troops.units import Casualty, Unit, survivors, total_spaces
from groundbridge.wording import loss_working
from tabletop.dice import Dice
from tests.groundbridge.forces import squad, squads, starter, vehicle

VICTORY_LOAD = (starter("AT-AT"), *squads("squad", 5))


def losses(load, faces, mass=72, boxes_lost=6, **more):
    return ship_losses(load, Dice(script=faces), mass=mass, boxes_lost=boxes_lost, **more)


def test_x19_the_source_example_gives_15_spaces_and_68_body_hits():
    lost = losses(VICTORY_LOAD, [6])
    assert lost.spaces_lost == 15
    assert lost.casualties == (Casualty(unit="AT-AT", body_hits=68, seats_lost=15),)
    assert loss_working(lost) == [
        "2 × 6 boxes × 90 spaces ÷ MASS 72 = 15 spaces lost.",
        "A die of 6 hits.",
        "AT-AT rolls 6: hit. 15 ÷ 40 × 180 body = 67.5, so it takes 68 body hits and loses 15 seats.",
    ]


def test_x19_the_same_damage_on_squads_kills_15_men():
    assert losses(VICTORY_LOAD, [1, 6, 1, 6]).casualties == (
        Casualty(unit="squad1", men_lost=10, destroyed=True),
        Casualty(unit="squad2", men_lost=5),
    )


@pytest.mark.parametrize(
    ("men", "fields", "spaces"),
    [
        (200, {"mass": 40, "boxes_lost": 3}, 30),
        (50, {}, 9),
        (50, {"boxes_lost": 0}, 0),
        (50, {"boxes_lost": 40}, 50),
        (50, {"boxes_lost": 1, "destroyed": True}, 50),
        (50, {"hull_boxes": 20}, 15),
    ],
)
def test_x18_spaces_lost(men, fields, spaces):
    lost = losses([squad("all", men)], [6], **fields)
    assert lost.spaces_lost == spaces == sum(casualty.men_lost for casualty in lost.casualties)


def test_x19_lists_take_turns_wrap_and_drop_their_lost():
    load = [squad("a", 2), squad("b", 30), vehicle("bike"), vehicle("big", "large-vehicle", troops=52)]
    lost = losses(load, [1, 1, 6, 1, 6, 1, 1, 1, 1, 6])
    assert [roll.unit for roll in lost.rolls] == ["big", "bike", "a", "big", "bike", "b", "big", "b", "big", "b"]
    assert lost.casualties[-1] == Casualty(unit="b", men_lost=7)


def test_the_working_gives_a_run_of_misses_one_line():
    assert loss_working(losses([squad("Rime", 90)], [3, 2, 6]))[2:] == [
        "Rime rolls 3, 2: safe.",
        "Rime rolls 6: hit. For the last 15 spaces it loses 15 men.",
    ]


def test_x19_a_die_at_or_above_the_threshold_hits():
    assert [bool(roll.casualty) for roll in losses(VICTORY_LOAD, [3, 4, 5], threshold=4).rolls] == [False, True, True]


def test_x19_two_droids_fall_to_a_space_and_a_hero_is_a_squad_of_one():
    load = [starter("Rebel hero"), squad("droids", 22, droids=True)]
    assert losses(load, [6, 6], mass=12, boxes_lost=2).casualties == (
        Casualty(unit="Rebel hero", men_lost=1, destroyed=True),
        Casualty(unit="droids", men_lost=6),
    )


def test_x19_a_wreck_already_hurt_can_be_finished_by_a_share():
    load = (starter("AT-AT", body_hits=150), *squads("squad", 5))
    assert losses(load, [6]).casualties == (Casualty(unit="AT-AT", body_hits=30, seats_lost=15, destroyed=True),)


@st.composite
def loads(draw):
    units = []
    for number, design in enumerate(draw(st.lists(st.sampled_from(STARTER_CATALOGUE), max_size=12))):
        wounds = {"body_hits" if design.is_vehicle else "men_lost": draw(st.integers(0, design.full_strength - 1))}
        units.append(Unit(id=str(number), name=design.name, type=design, **wounds))
    return units


@given(loads(), st.integers(1, 200), st.integers(0, 60), st.integers(2, 6), st.integers())
def test_x19_always_ends_and_troops_before_are_troops_after_plus_losses(load, mass, boxes, threshold, seed):
    lost = ship_losses(load, Dice(seed), mass=mass, boxes_lost=boxes, threshold=threshold)
    after = {unit.id: unit.strength for unit in survivors(load, lost.casualties)}
    reported = {casualty.unit: casualty.men_lost + casualty.body_hits for casualty in lost.casualties}
    assert len(reported) == len(lost.casualties)
    assert {unit.id: unit.strength for unit in load} == {
        unit.id: after.get(unit.id, 0) + reported.get(unit.id, 0) for unit in load
    }
    hit = [unit for unit in load if unit.id in reported]
    assert lost.spaces_lost <= total_spaces(hit)
    if lost.rolls:
        assert lost.rolls[-1].casualty
        earlier = (unit for unit in hit if unit.id != lost.rolls[-1].unit)
        assert total_spaces(earlier) + Fraction(lost.rolls[-1].halves_left, 2) == lost.spaces_lost
    assert sum(": hit" in line for line in loss_working(lost)) == (len(hit) if lost.rolls else 0)
