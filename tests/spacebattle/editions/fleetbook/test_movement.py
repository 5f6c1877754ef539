import pytest

from spacebattle import Damage, IllegalAnswer, Ruleset, ShipOrder
from spacebattle.decisions import FireDecision, MoveDecision, OrdersDecision
from spacebattle.editions import rulebook_for
from spacebattle.editions.fleetbook.events import Initiative
from spacebattle.geometry import ahead
from spacebattle.movement import plot
from tests.spacebattle.editions.fleetbook.ships import battle, ship
from tests.spacebattle.engine.arena import Arena, squadron

FAR = ship("far", at=(0, 300))


def place(arena, key="a"):
    return pytest.approx((arena.ship(key).x, arena.ship(key).y), abs=1e-9)


def test_fb1_the_sequence():
    wanted = "orders initiative move-fighters place-salvoes move-ships secondary-move dogfights point-defence"
    wanted = [*wanted.split(), "attack-ships", "fire", "damage-control", "core-systems"]
    assert [phase.name for phase in rulebook_for(Ruleset(edition="fleetbook")).phases if phase.name in wanted] == wanted


def test_fb1_ties_are_rerolled_and_the_loser_moves_first_while_the_winner_fires_first():
    blue, red = [ship("a", "beam-1"), squadron("gold")], [ship("x", "beam-1", at=(0, 10)), squadron("black")]
    arena = Arena(blue, red, rules=Ruleset(edition="fleetbook"))
    arena.order("a", dice=(3, 3, 2, 5))
    assert [(event.dice, event.winner) for event in arena.events(Initiative)] == [((3, 3), None), ((2, 5), "Red")]
    assert isinstance(arena.battle.decision("Blue"), MoveDecision)
    while not isinstance(arena.battle.pending[0], FireDecision):
        arena.skip()
    assert arena.battle.pending[0].side == "Red"


@pytest.mark.parametrize(
    ("course", "velocity", "text", "legs"), [(3, 10, "P3", ((2, 5), (12, 5))), (7, 6, "S1+5", ((7, 5), (8, 6)))]
)
def test_fb2_the_worked_moves(course, velocity, text, legs):
    arena = battle([ship("a", course=course, velocity=velocity, thrust=6)], [FAR])
    arena.order("a", text)
    assert place(arena) == ahead(*ahead(0, 0, *legs[0]), *legs[1])


def test_fb2_half_the_thrust_rounds_down_and_a_stopped_ship_does_not_spin():
    (options,) = battle([ship("a", thrust=5)], [FAR]).until(OrdersDecision).ships
    assert max(turn for turn, _ in options.manoeuvres()) == 2


def test_fb2_thrust_one_never_turns_twice_running():
    arena = battle([ship("a", thrust=1)], [FAR])
    arena.order("a", "S1")
    with pytest.raises(IllegalAnswer, match="at most 0 points"):
        arena.order("a", "S1")
    arena.end_turn()
    arena.order("a", "S1")
    assert arena.ship("a").course == 2


def test_fb2_rolling_costs_a_point_of_turn_and_swaps_the_sides():
    arena = battle([ship("a", "beam-3 FS")], [ship("port", at=(-10, 5)), ship("starboard", at=(10, 5))])
    assert list(arena.targets("a")) == ["starboard"]
    arena.end_turn()
    with pytest.raises(IllegalAnswer, match="roll takes 1 of its thrust for turning"):
        arena.order("a", "S2", "roll")
    arena.order("a", "", "roll")
    assert list(arena.targets("a")) == ["port"]
    for side in arena.battle.sides:
        *_, (_, pieces) = arena.battle.replay(side).scenes()
        assert [piece.id for piece in pieces.values() if piece.rolled] == ["a"]


def test_fb2_the_captain_rolls_to_bring_its_guns_to_bear():
    arena = battle([ship("a", "beam-3 FS")], [ship("port", at=(-10, 5))])
    decision = arena.until(OrdersDecision)
    draft = arena.edition.question(decision).answer((ShipOrder("a"),))
    assert [action.name for action in arena.edition.counsel(arena.view(), decision, draft).ships[0].actions] == ["roll"]


@pytest.mark.parametrize(
    ("velocity", "text", "end", "facing", "speed"),
    [
        (10, "TP3, MD6", (-6, 10), 9, 12),
        (6, "PS2", (2, 6), 12, 6),
        (10, "MD6 TP3", (0, 16), 9, 16),
        (6, "P3+6", (-6, 6), 9, 8),
    ],
)
def test_fb3_the_worked_vector_moves(velocity, text, end, facing, speed):
    arena = battle([ship("a", velocity=velocity, thrust=6)], [FAR], vector_movement=True)
    arena.until(OrdersDecision)
    preview = plot(arena.ship("a"), ShipOrder.parse("a", text))
    arena.order("a", text)
    moved = arena.ship("a")
    assert (end, moved.course, moved.velocity) == (place(arena), facing, speed)
    assert preview == (moved.path, moved.course, moved.velocity, moved.heading)


def test_fb3_a_ship_drifts_on_its_course_whichever_way_it_faces():
    arena = battle([ship("a", "beam-3 F", velocity=5)], [ship("x", at=(0, -10))], vector_movement=True)
    arena.order("a", "TS6")
    assert list(arena.targets("a")) == ["x"]
    arena.end_turn(2)
    assert place(arena) == (0, 10)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("MD4", "4 points of main drive and it has 3"),
        ("TP1 PS1", "2 thruster points and it has 1"),
        ("TP1 TS1", "one rotation and one push"),
        ("MD0", "at least 1 point"),
        ("-2", "2 thruster points"),
    ],
)
def test_fb3_drive_damage_cuts_both_pools(text, cause):
    arena = battle([ship("a", thrust=6, damage=Damage(lost=("drive-1",)))], [FAR], vector_movement=True)
    with pytest.raises(IllegalAnswer, match=cause):
        arena.order("a", text)


def test_fb3_a_vector_order_is_refused_under_cinematic_movement():
    with pytest.raises(IllegalAnswer, match="does not use vector movement"):
        battle([ship("a")], [FAR]).order("a", "MD2")


def test_fb4_there_are_six_arcs():
    bearings = {"F": 0, "FS": 2, "AS": 4, "A": 6, "AP": 8, "FP": 10}
    red = [ship(arc, at=ahead(0, 0, points, 10)) for arc, points in bearings.items()]
    arena = battle([ship("a", *(f"beam-3 {arc}" for arc in bearings))], red)
    assert arena.targets("a") == {arc: [f"beam-3-{number}"] for number, arc in enumerate(bearings, 1)}


@pytest.mark.parametrize(
    ("text", "turn", "accelerate"),
    [("8P2+4: 12", -2, 4), ("4 | +2,S1 | 6", 1, 2), ("6 | - | 6", 0, 0), ("9-3:6", 0, -3)],
)
def test_fb2_ft2_3_an_order_may_be_written_between_its_velocities(text, turn, accelerate):
    assert ShipOrder.parse("a", text) == ShipOrder("a", turn, accelerate)


def test_fb2_velocities_that_do_not_match_the_order_are_refused():
    with pytest.raises(IllegalAnswer, match="goes from velocity 8 to 12, not 11"):
        ShipOrder.parse("a", "8P2+4: 11")
