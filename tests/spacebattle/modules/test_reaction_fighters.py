import pytest

from spacebattle import Attack, Attacks, Fire, IllegalAnswer, Moves, Ruleset, SquadronMove
from spacebattle.decisions import AttackDecision, FireDecision, MoveDecision, Orders, OrdersDecision, ShipOrder
from spacebattle.editions import rulebook_for
from spacebattle.events import Fired
from spacebattle.modules.reaction_fighters.decisions import MARK, Chosen, EscortDecision, ReactionDecision
from tests.spacebattle.engine.arena import Arena, orders, ship, squadron

RULES = Ruleset(modules=("reaction-fighters",))
FAR = ship("far", at=(0, 200))
HOME = ship("home", at=(0, -200))


def patrol(gap, *, blue_marked=True, red_marked=False, red_ship=FAR):
    """Gold at the origin faces Black, `gap` away."""
    arena = Arena([HOME, squadron("gold")], [red_ship, squadron("black")], rules=RULES, separation=gap)
    arena.both(ReactionDecision, Chosen(("gold",) * blue_marked), Chosen(("black",) * red_marked))
    return arena


def launched():
    """Gold is in flight at (3, 2), by a carrier at (0, 4) that moves 4 a turn. Black is at (0, 24)."""
    blue = [ship("a", "fighter-bay", velocity=4), squadron("gold", home="a")]
    arena = Arena(blue, [FAR, squadron("black")], rules=RULES, separation=24)
    arena.order("a", "", "launch gold")
    arena.move("gold", 3, 2)
    arena.end_turn()
    return arena


def test_r1_the_sequence():
    names = [phase.name for phase in rulebook_for(RULES).phases]
    wanted = ["orders", "reaction-markers", "move-asteroids", "move-fighters", "move-ships", "reaction-move", "fire"]
    assert [name for name in names if name in wanted] == wanted


def test_r1_markers_are_secret_until_both_sides_have_placed_them_and_last_one_turn():
    arena = Arena([HOME, squadron("gold")], [FAR, squadron("black")], rules=RULES)
    arena.until(ReactionDecision)
    with pytest.raises(IllegalAnswer, match='unknown squadron "black"'):
        arena.battle.answer("Blue", Chosen(("black",)))
    arena.battle.answer("Blue", Chosen(("gold",)))
    assert arena.view("Red").enemy_squadrons["gold"].marks == {}
    arena.battle.answer("Red", Chosen())
    assert MARK in arena.view("Red").enemy_squadrons["gold"].marks
    arena.end_turn()
    assert arena.squadron("gold").marks == {}


def test_r2_r4_unmarked_groups_move_twenty_four_before_ships_and_marked_ones_twelve_after():
    blue = [HOME, squadron("a"), squadron("b", "fast"), squadron("c"), squadron("d", "fast")]
    arena = Arena(blue, [FAR], rules=RULES)
    arena.answer(ReactionDecision, Chosen(("c", "d")))
    moves = []
    for phase in ("move-fighters", "reaction-move"):
        decision = arena.until(MoveDecision, phase=phase)
        moves.append((decision.ships_have_moved, {one.squadron: one.reach for one in decision.squadrons}))
    assert moves == [(False, {"a": 24, "b": 36}), (True, {"c": 12, "d": 18})]


def test_r3_a_marked_group_keeps_its_place_by_its_carrier():
    arena = launched()
    arena.answer(ReactionDecision, Chosen(("gold",)))
    arena.answer(EscortDecision, Chosen(("gold",)))
    assert (arena.squadron("gold").x, arena.squadron("gold").y, arena.ship("a").y) == (3, 6, 8)


def test_r3_only_within_six_of_home():
    arena = launched()
    arena.end_turn()
    arena.answer(ReactionDecision, Chosen(("gold",)))
    assert arena.until(EscortDecision) is None


@pytest.mark.parametrize("by_carrier", [True, False])
def test_r4_leaving_a_dogfight_gives_a_free_shot(by_carrier):
    arena = launched()
    arena.answer(ReactionDecision, Chosen(("gold",)))
    arena.move("black", 3, 2.5, side="Red")
    assert arena.until(EscortDecision).dogfighting == ("gold",)
    if by_carrier:
        arena.answer(EscortDecision, Chosen(("gold",)), dice=(6,))
    else:
        arena.move("gold", 9, 2, dice=(6,))
    assert [(event.weapon, event.kills) for event in arena.events(Fired)] == [("parting-shot", 2)]


@pytest.mark.parametrize(("red_marked", "gap", "reply"), [(False, 5, 2), (True, 5, 6), (False, 1, 6)])
def test_r5_a_marked_group_fires_first_unless_its_target_is_marked_or_in_a_dogfight(red_marked, gap, reply):
    arena = patrol(gap, red_marked=red_marked)
    if gap > 1:
        arena.both(
            AttackDecision, Attacks((Attack("gold", "black"),)), Attacks((Attack("black", "gold"),)), dice=(6, 6)
        )
    else:
        arena.move("gold", 0, 0, dice=(6, 6), phase="reaction-move")
    assert [(event.attacker, len(event.dice)) for event in arena.events(Fired)] == [("gold", 6), ("black", reply)]


@pytest.mark.parametrize(("marked", "targets"), [(True, ["black"]), (False, ["x", "black"])])
def test_r6_only_unmarked_groups_attack_ships(marked, targets):
    arena = patrol(5, blue_marked=marked, red_ship=ship("x", at=(0, 4)))
    assert [target.id for target in arena.until(AttackDecision).attackers[0].targets] == targets


def test_r1_to_r6_the_two_carrier_example():
    """A fleet carrier keeps two of six groups on reaction and sends four at a light carrier, which keeps all four."""
    nac, fse = [f"nac{n}" for n in range(6)], [f"fse{n}" for n in range(4)]
    blue = [ship("cv", *["fighter-bay"] * 6, mass=98), *(squadron(key, home="cv") for key in nac)]
    red = [
        ship("cve", "pdaf", *["fighter-bay"] * 4, mass=70, at=(0, 24), course=3),
        *(squadron(key, home="cve") for key in fse),
    ]
    arena = Arena(blue, red, rules=RULES)
    for first in (0, 2, 4):
        launches = [[f"launch {key}" for key in keys[first : first + 2]] for keys in (nac, fse)]
        arena.both(OrdersDecision, orders("cv", "", *launches[0]), orders("cve", "", *launches[1]))
        arena.end_turn()

    arena.both(OrdersDecision, Orders((ShipOrder("cv", accelerate=2),)), Orders((ShipOrder("cve", accelerate=4),)))
    arena.both(ReactionDecision, Chosen(tuple(nac[4:])), Chosen(tuple(fse)))
    strike = tuple(SquadronMove(key, 1 + 2 * n, 20) for n, key in enumerate(nac[:4]))
    arena.answer(MoveDecision, Moves(strike))
    arena.both(EscortDecision, Chosen(tuple(nac[4:])), Chosen(tuple(fse)))
    assert [(arena.squadron(key).x, arena.squadron(key).y) for key in ("nac4", "fse0")] == [(0, 2), (4, 24)]

    arena.answer(MoveDecision, Moves((SquadronMove("nac4", 0, 14), SquadronMove("nac5", 2, 13))))
    arena.answer(MoveDecision, Moves(tuple(SquadronMove(key, 1 + 2 * n, 23, 6) for n, key in enumerate(fse))), "Red")
    assert [options.attacker for options in arena.until(AttackDecision).attackers] == nac[:4]
    assert {target.kind for options in arena.battle.decision("Red").attackers for target in options.targets} == {
        "squadron"
    }

    blue_attacks = Attacks((Attack("nac0", "fse0"), *(Attack(key, "cve") for key in nac[1:4])))
    red_attacks = Attacks(tuple(Attack(key, target) for key, target in zip(fse, nac, strict=False)))
    arena.both(AttackDecision, blue_attacks, red_attacks, dice=[6, 1, 1, 1, 1, 1] * 4)
    arena.answer(FireDecision, Fire("cve"), "Red", dice=[1, 4, 4, 1, 1] * 3)
    assert [(event.attacker, event.target, len(event.dice)) for event in arena.events(Fired)] == [
        *((key, target, 6) for key, target in zip(fse, nac, strict=False)),
        ("nac0", "fse0", 4),
        *((key, "cve", 4) for key in nac[1:4]),
    ]
    assert arena.ship("cve").damage.boxes == 6


def test_r5_the_captain_patrols_against_a_strike_and_takes_the_first_shot():
    arena = Arena(
        [ship("a"), squadron("gold", "interceptor")], [FAR, squadron("black", "attack")], rules=RULES, separation=28
    )
    marks = arena.until(ReactionDecision)
    arena.answer(ReactionDecision, arena.edition.counsel(arena.view(), marks, None))
    arena.move("black", 0, 10, 6, side="Red")
    move = arena.until(MoveDecision, phase="reaction-move")
    arena.answer(MoveDecision, arena.edition.counsel(arena.view(), move, Moves()))
    assert [target.id for target in arena.until(AttackDecision).attackers[0].targets] == ["black"]
    assert arena.squadron("gold").y == 7


def test_r2_the_captain_pins_a_patrol_to_clear_the_way_for_bombers():
    arena = Arena(
        [HOME, squadron("gold"), squadron("grey", "attack")], [FAR, squadron("black")], rules=RULES, separation=20
    )
    arena.both(ReactionDecision, Chosen(), Chosen(("black",)))
    arena.answer(MoveDecision, arena.edition.counsel(arena.view(), arena.until(MoveDecision), Moves()))
    assert arena.until(MoveDecision, "Red").squadrons[0].dogfighting == ("gold",)
