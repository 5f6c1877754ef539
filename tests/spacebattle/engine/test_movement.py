from math import dist

import pytest

from spacebattle import Action, Damage, IllegalAnswer, Ruleset, ShipOrder
from spacebattle.decisions import OrdersDecision
from spacebattle.events import AsteroidBroken, Fired, RamTried
from spacebattle.geometry import FOUR_ARCS, ahead, fly
from spacebattle.setup import Asteroid
from tests.spacebattle.engine.arena import Arena, ship

FAR = ship("far", at=(0, 200))


@pytest.mark.parametrize(
    ("course", "velocity", "turn", "legs", "final"),
    [(3, 10, -3, ((2, 5), (12, 5)), 12), (7, 11, 1, ((7, 5), (8, 6)), 8)],
)
def test_ft2_2_a_turn_is_made_at_the_start_and_the_midpoint(course, velocity, turn, legs, final):
    middle = ahead(0, 0, *legs[0])
    assert fly(0, 0, course, velocity, turn) == (pytest.approx(middle), pytest.approx(ahead(*middle, *legs[1])), final)


@pytest.mark.parametrize(
    ("text", "turn", "accelerate"), [("P2+4", -2, 4), ("+2, s1", 1, 2), ("-", 0, 0), ("-3", 0, -3), ("", 0, 0)]
)
def test_ft2_3_notation(text, turn, accelerate):
    order = ShipOrder.parse("a", text)
    assert (order.turn, order.accelerate) == (turn, accelerate)
    assert ShipOrder.parse("a", order.notation) == order


@pytest.mark.parametrize("text", ["P1S1", "+1+1", "left", "P"])
def test_ft2_3_unreadable_notation_is_refused(text):
    with pytest.raises(IllegalAnswer, match="cannot read the order"):
        ShipOrder.parse("a", text)


def test_ft2_1_a_ship_flies_its_new_velocity_and_one_with_no_order_coasts():
    arena = Arena([ship("a", velocity=2), ship("b", at=(9, 0), velocity=3)], [FAR])
    arena.order("a", "+4")
    assert (arena.ship("a").y, arena.ship("a").velocity, arena.ship("b").y) == (6, 6, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("S4", "at most 3 points"), ("S3+3", "needs 6 thrust and it has 5"), ("-3", "cannot fall"), ("P1+4", "X11")],
)
def test_ft2_1_x11_illegal_manoeuvres(text, cause):
    arena = Arena([ship("a", velocity=2, thrust=5)], [FAR])
    with pytest.raises(IllegalAnswer, match=f"A: .*{cause}"):
        arena.order("a", text)


@pytest.mark.parametrize("rules", [Ruleset(turning_limit=False), Ruleset(edition="ft2")])
def test_x11_is_a_setting_and_no_part_of_ft2(rules):
    arena = Arena([ship("a", velocity=9)], [FAR], rules=rules)
    arena.order("a", "P2")
    assert arena.ship("a").course == 10


def test_x11_the_limit_is_current_thrust_at_the_new_velocity():
    arena = Arena([ship("a", velocity=3, thrust=5, damage=Damage(lost=("drive-1",)))], [FAR])
    assert {move for move in arena.until(OrdersDecision).ships[0].manoeuvres() if move[0]} == {(1, -1), (-1, -1)}


def test_x2_thrust_goes_up_to_twelve():
    arena = Arena([ship("a", thrust=12, velocity=6)], [FAR])
    arena.order("a", "S6+6")
    assert (arena.ship("a").course, arena.ship("a").velocity) == (6, 12)


def test_ft2_3_a_stopped_ship_spins_freely():
    arena = Arena([ship("a", thrust=1)], [FAR])
    arena.order("a", "S6")
    assert arena.ship("a").course == 6


def test_ft3_a_target_on_an_arc_line_is_in_both_arcs():
    assert [FOUR_ARCS.at(points) for points in (0, 1.5, 3, 6, -4.5)] == [("F",), ("F", "S"), ("S",), ("A",), ("A", "P")]


def test_ft10_1_a_jump_takes_two_turns_and_silences_the_ship():
    arena = Arena([ship("a", "battery-a F", velocity=8), ship("b", at=(50, 0))], [ship("x", at=(0, 30))])
    arena.order("a", "", "jump")
    assert (arena.battle.turn, arena.view("Red").contacts["a"].jumping) == (2, True)
    assert "a" not in [options.ship for options in arena.until(OrdersDecision).ships]
    assert arena.outcome("a").fate == "jumped"
    assert arena.view().mass_lost == 0


@pytest.mark.parametrize(
    ("dice", "fate", "boxes", "neighbour_boxes"),
    [((1,), "survived", 0, 0), ((4, 3), "jumped", 3, 0), ((5, 2, 2), "destroyed", 20, 4)],
)
def test_ft10_1_jumping_near_another_ship(dice, fate, boxes, neighbour_boxes):
    arena = Arena([ship("a"), ship("b", at=(6, 0))], [FAR], turn_limit=2)
    arena.order("a", "", "jump")
    arena.order("b", dice=dice)
    assert (arena.outcome("a").fate, arena.outcome("a").damage.boxes) == (fate, boxes)
    assert arena.outcome("b").damage.boxes == neighbour_boxes


def test_ft10_2_an_arrival_scatters_and_harms_its_neighbours():
    arena = Arena([ship("a", at=(10, 0)), ship("late", at=(0, 0), velocity=5, arrives=2)], [FAR])
    arena.end_turn()
    assert "late" not in arena.view("Red").contacts
    arena.order("a", dice=(3, 5, 2, 1, 2))
    assert (arena.ship("late").x, arena.ship("late").y) == (5, 0)
    assert (arena.ship("late").damage.boxes, arena.ship("a").damage.boxes) == (2, 3)


@pytest.mark.parametrize(
    ("dice", "outcome", "damage"),
    [((5,), "flinched", []), ((6, 3, 3), "missed", []), ((6, 4, 3, 2, 1), "struck", [8, 20])],
)
def test_ft10_3_ramming(dice, outcome, damage):
    arena = Arena([ship("a", mass=8, velocity=4)], [ship("x", at=(0, 6))])
    arena.order("a", "", "ram x", dice=dice)
    assert [event.outcome for event in arena.events(RamTried)] == [outcome]
    assert [event.damage for event in arena.events(Fired, weapon="ram")] == damage


@pytest.mark.parametrize(("face", "fate"), [(4, "survived"), (3, "destroyed")])
def test_ft10_4_crossing_an_asteroid_needs_velocity_less_thrust(face, fate):
    arena = Arena([ship("a", velocity=8)], [FAR], asteroids=(Asteroid(x=0, y=4),), turn_limit=1)
    arena.order("a", dice=(face,))
    assert arena.outcome("a").fate == fate


def test_ft10_4_an_asteroid_with_damage_points_breaks_into_a_die_of_drifting_pieces():
    rocks = (Asteroid(x=0, y=8, diameter=4, damage_points=9), Asteroid(x=4, y=8))
    arena = Arena([ship("a", "battery-a F", "battery-c F", "ion-cannon F")], [FAR], asteroids=rocks)
    assert arena.targets("a") == {"asteroid#1": ["battery-a-1", "battery-c-1"]}
    arena.fire("a", "asteroid#1", "battery-a-1", dice=(6, 6, 4))
    assert arena.view("Red").markers["asteroid#1"].damage_points == 4

    arena.fire("a", "asteroid#1", "battery-a-1", "battery-c-1", dice=(6, 6, 1, 2, 3, 5, 9, 1))

    assert [event.pieces for event in arena.events(AsteroidBroken)] == [2]
    _, *pieces = arena.view().markers.values()
    assert [(one.course, one.velocity, one.radius, one.damage_points) for one in pieces] == [(3, 5, 1, 0), (9, 1, 1, 0)]
    assert "Asteroid 1 breaks up, leaving 2 pieces adrift." in str(arena.battle.log("Red")[-1])


def test_ft10_4_a_nova_blast_wears_an_asteroid_down():
    arena = Arena([ship("a", "nova-cannon", mass=90)], [FAR], asteroids=(Asteroid(x=0, y=12, damage_points=50),))
    arena.order("a", "", "arm-nova")
    arena.fire("a", "ahead", "nova-cannon-1", dice=(2,) * 6)
    assert arena.view().markers["asteroid#1"].damage_points == 38


def test_ft10_4_asteroids_move_and_block_fire():
    rock = Asteroid(x=-5, y=5, course=3, velocity=5)
    arena = Arena([ship("a", "battery-a F")], [ship("x", at=(0, 10)), ship("y", at=(8, 10))], asteroids=(rock,))
    assert list(arena.targets("a")) == ["y"]


def test_ft6_4_a_cloaked_ship_leaves_a_marker_and_reappears_where_it_flew():
    arena = Arena([ship("a", "cloak", velocity=4)], [ship("x", "battery-a F", at=(0, 20), course=6)])
    arena.order("a", "", Action("cloak", amount=2))
    assert not arena.view("Red").contacts
    assert [(marker.kind, marker.y) for marker in arena.view("Red").markers.values()] == [("cloak", 0)]
    arena.order("a", "S2")
    seen = arena.view("Red").contacts["a"]
    assert (seen.course, arena.view("Red").markers) == (2, {})
    assert dist((seen.x, seen.y), fly(0, 4, 12, 4, 2)[1]) < 1e-9


@pytest.mark.parametrize(
    ("text", "actions", "cause"),
    [
        ("+1", ["jump"], "cannot turn or change velocity"),
        ("", ["jump", "ram far"], "can do nothing else"),
        ("", ["cloak"], "takes an amount from 1"),
        ("", ["jmup"], 'did you mean "jump"'),
        ("", ["ram nobody"], "unknown target for ram"),
        ("", ["ram far", "ram far"], "at most 1"),
    ],
)
def test_ft1_illegal_actions(text, actions, cause):
    with pytest.raises(IllegalAnswer, match=cause):
        Arena([ship("a", "cloak")], [FAR]).order("a", text, *actions)
