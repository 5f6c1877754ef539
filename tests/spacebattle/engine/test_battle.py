import json
import os
import subprocess
import sys
from dataclasses import replace

import msgspec
import pytest

from spacebattle import Battle, Damage, Fire, IllegalAnswer, InputError, Orders, Planet, Ruleset, ShipOrder, Volley
from spacebattle.decisions import FireDecision, OrdersDecision
from spacebattle.editions import rulebook_for
from spacebattle.effects import SUM_OF_DICE
from spacebattle.engine.edition import Insert, Module, Phase
from spacebattle.engine.victory import finish
from spacebattle.events import CORE_EVENTS, Boarded, Fired
from spacebattle.replay import Replay
from spacebattle.results.checks import check_result
from spacebattle.weapons import Weapon
from tests.spacebattle.engine.arena import Arena, setup_of, ship, squadron
from tests.spacebattle.engine.melee import corridor_fight, random_players, random_setup

BOTH_MODULES = ("reaction-fighters", "subships")


def test_a_sweep_of_random_battles_ends_with_sound_results_and_uses_every_weapon():
    kinds, weapons = set(), set()
    for seed in range(24):
        setup = random_setup(seed, edition="ft2" if seed % 4 == 3 else "crossover", modules=BOTH_MODULES[: seed % 3])
        battle = Battle(setup, seed, boarding=corridor_fight)
        check_result(setup, battle.play(random_players(seed)))
        assert all(line.text.endswith(".") for line in battle.log())
        kinds.update(map(type, battle.events))
        weapons.update(event.weapon for event in battle.events if isinstance(event, Fired))
    assert kinds | {Boarded} >= set(CORE_EVENTS)
    assert weapons >= set(rulebook_for(Ruleset()).weapons)


@pytest.mark.parametrize(("seed", "modules"), [(1, ()), (4, BOTH_MODULES)])
def test_a_battle_saved_and_resumed_at_every_decision_is_the_same_battle(seed, modules):
    setup, players = replace_limit(random_setup(seed, modules=modules), 4), random_players(seed)
    unbroken = Battle(setup, seed, boarding=corridor_fight)
    broken = Battle(setup, seed, boarding=corridor_fight)
    while unbroken.pending:
        broken = Battle.resume(json.loads(json.dumps(broken.save(), sort_keys=True)), boarding=corridor_fight)
        side = unbroken.pending[0].side
        assert what_is_sent(broken, side) == what_is_sent(unbroken, side)
        answer = players[side].decide(unbroken.view(side), unbroken.decision(side))
        unbroken.answer(side, answer)
        broken.answer(side, json.loads(msgspec.json.encode(answer)))
    assert broken.save() == unbroken.save()


def what_is_sent(battle, side):
    view = battle.view(side)
    order = [*view.ships, *view.contacts, *view.squadrons, *view.enemy_squadrons, *view.markers]
    return view, order, battle.decision(side)


def replace_limit(setup, turn_limit):
    return msgspec.structs.replace(setup, turn_limit=turn_limit)


def test_a_replay_is_the_same_across_a_save_and_ends_as_the_view_does():
    setup, players = replace_limit(random_setup(2), 4), random_players(2)
    unbroken, broken = Battle(setup, 2, record=True), Battle(setup, 2, record=True)
    unbroken.play(players)
    while broken.turn < 3:
        broken.play({"A": players["A"]})
        broken.play({"B": players["B"]})
    broken = Battle.resume(broken.save())
    broken.play(players)
    replay = msgspec.json.decode(msgspec.json.encode(broken.replay("A")), type=Replay)
    *_, (_, pieces) = replay.scenes()
    view = unbroken.view("A")
    assert {key: piece.damage for key, piece in pieces.items() if piece.kind in ("ship", "base", "bogey")} == {
        key: seen.damage for key, seen in (view.ships | view.contacts).items()
    }
    assert [line.event for frame in replay.frames for line in frame.log] == [line.event for line in unbroken.log("A")]


def test_a_replay_shows_record_sheets_as_they_were_at_each_moment():
    arena = Arena([ship("a", "battery-c F")], [ship("x", at=(0, 10))])
    arena.fire("a", "x", "battery-c-1", dice=(4,))
    arena.fire("a", "x", "battery-c-1", dice=(6,))
    shots = [(frame, pieces) for frame, pieces in arena.battle.replay("Red").scenes() if frame.phase == "fire"]
    assert [pieces["x"].damage.boxes for _, pieces in shots] == [1, 3]
    assert str(shots[1][0].log[0]) == "Turn 2. A fires C battery at X: 2 damage. [FT6.1: 6]"


@pytest.mark.processes
def test_one_seed_gives_one_battle_across_hash_seeds():
    script = (
        "import json; from spacebattle import Battle; from tests.spacebattle.engine.melee import *;"
        f"battle = Battle(random_setup(4, modules={BOTH_MODULES}), 4, record=True); battle.play(random_players(4));"
        "print(json.dumps(battle.save()))"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": hash_seed})
        for hash_seed in ("1", "2")
    }
    assert len(outputs) == 1


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"ships": [{"ship": "a", "accelerate": 1}, {"ship": "b", "turn": 9}]}, "B: it can turn at most"),
        ({"ships": [{"ship": "x"}]}, 'unknown ship "x"'),
        ({"ships": [{"ship": "a"}, {"ship": "a"}]}, "named twice"),
        ({"ships": [{"ship": "a", "turn": "left"}]}, r"cannot read.*ships\[0\].turn"),
        ({"kind": "fire"}, 'kind "orders"'),
        (Fire(), 'takes an answer of kind "orders", not "fire"'),
        (None, "cannot read"),
        (Orders((ShipOrder("b", turn=1.5),)), "cannot read"),
    ],
)
def test_a_refused_answer_changes_nothing(answer, cause):
    battle = Battle(setup_of([ship("a"), ship("b", velocity=1)], [ship("x", at=(0, 99))]))
    before = battle.save()
    with pytest.raises(IllegalAnswer, match=cause):
        battle.answer("Blue", answer)
    assert battle.save() == before


def test_ft1_orders_are_pending_for_both_sides_and_can_be_given_only_once():
    battle = Battle(setup_of([ship("a")], [ship("x", at=(0, 99))]))
    assert [(type(one), one.side, one.number) for one in battle.pending] == [
        (OrdersDecision, "Blue", 1),
        (OrdersDecision, "Red", 1),
    ]
    battle.answer("Red", Orders())
    with pytest.raises(IllegalAnswer, match="Red has nothing to decide"):
        battle.answer("Red", Orders())
    with pytest.raises(InputError, match='did you mean "Blue"'):
        battle.view("blue")


def test_lists_serve_for_tuples_in_an_answer():
    arena = Arena([ship("a", "battery-c F")], [ship("x", at=(0, 10))])
    arena.answer(FireDecision, Fire("a", [Volley("x", ["battery-c-1"])]), dice=(4,))
    assert arena.ship("x").damage.boxes == 1


def test_a_view_is_a_snapshot():
    arena = Arena([ship("a", velocity=3)], [ship("x", at=(0, 99))])
    before = arena.view()
    arena.end_turn()
    assert (before.ships["a"].y, arena.view().ships["a"].y) == (0, 3)


def test_the_default_set_up_is_two_facing_lines():
    arena = Arena([ship("a", at=None), ship("b", at=None, thrust=2)], [ship("x", at=None)])
    starts = [(one.x, one.y, one.course, one.velocity) for one in map(arena.ship, "abx")]
    assert starts == [(-2, 0, 12, 4), (2, 0, 12, 2), (0, 48, 6, 4)]


@pytest.mark.parametrize(
    ("blue", "table", "cause"),
    [
        ([ship("x")], {}, 'the id "x" is used more than once'),
        ([ship("a"), squadron("gold", home="a")], {}, "no empty fighter bay"),
        ([ship("a"), squadron("gold", home="x")], {}, 'unknown ship "x"'),
        ([ship("a", damage=Damage(boxes=20))], {}, "already marked"),
        ([ship("a", hull="base")], {}, "must stand in one of a planet's zones"),
        ([ship("a", hull="base", zone="Nroth")], {"planet": Planet(name="Hoth", zones=("North",))}, '"North"'),
        ([ship("a")], {"scenario": "nowhere"}, "unknown scenario"),
    ],
)
def test_a_bad_set_up_is_refused_by_name(blue, table, cause):
    with pytest.raises(InputError, match=cause):
        Battle(setup_of(blue, [ship("x")], **table))


@pytest.mark.parametrize(
    ("change", "cause"), [({"version": 99}, "newer High Ground .version 99"), ({"ships": 3}, "damaged")]
)
def test_a_bad_saved_battle_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        Battle.resume(Battle(setup_of([ship("a")], [ship("x")])).save() | change)


def test_c7_a_side_breaks_off_at_its_share_of_mass_lost():
    blue = [ship("a", mass=4), ship("b", mass=4, at=(90, 0))]
    arena = Arena(blue, [ship("x", "battery-c F", at=(0, -5))], doctrine={"break_off_percent": 50})
    arena.fire("x", "a", "battery-c-1", side="Red", dice=(6,))
    assert (arena.battle.result.winner, arena.battle.result.reason, arena.battle.result.turns) == (
        "Red",
        "broke off",
        1,
    )


def test_c8_when_both_break_off_the_larger_surviving_share_wins():
    arena = Arena([ship("a", "battery-c F")], [ship("x", at=(0, 5), mass=4), ship("y", at=(0, 99))])
    arena.both(OrdersDecision, Orders(break_off=True), Orders(break_off=True))
    arena.fire("a", "x", "battery-c-1", dice=(6,))
    assert (arena.battle.result.winner, arena.battle.result.reason) == ("Blue", "both broke off")


@pytest.mark.parametrize("winner_leaves", [False, True])
def test_c8_a_side_that_is_wiped_out_has_not_broken_off(winner_leaves):
    arena = Arena([ship("a", "battery-c F")], [ship("x", at=(0, 5), mass=4)])
    arena.both(OrdersDecision, Orders(break_off=winner_leaves), Orders(break_off=True))
    arena.fire("a", "x", "battery-c-1", dice=(6,))
    assert (arena.battle.result.winner, arena.battle.result.reason) == ("Blue", "destroyed")


def test_c8_the_turn_limit_is_a_draw():
    arena = Arena([ship("a")], [ship("x", at=(0, 99))], turn_limit=3)
    result = arena.finish()
    assert (result.winner, result.reason, result.turns, arena.battle.ship_turns) == (None, "turn limit", 3, 6)


@pytest.mark.parametrize(("option", "turns", "reason"), [("interceptor", 1, "withdrew"), ("attack", 3, "turn limit")])
def test_c8_fighters_alone_cannot_hold_out_for_a_draw(option, turns, reason):
    result = Arena([squadron("gold", option)], [ship("x", at=(0, 99))], turn_limit=3).finish()
    assert (result.winner, result.turns, result.reason) == ("Red", turns, reason)


def test_a_module_can_change_a_weapon_and_bring_its_own_victory():
    def first_blood(table):
        for victim in table.all_afloat():
            if victim.damage.boxes:
                finish(table, table.enemy[victim.side], "first blood")

    cannon = Weapon("battery-c", "House", ((50, 1),), SUM_OF_DICE)
    module = Module(
        name="duel",
        phases=(Insert(Phase("first-blood", first_blood), before="judge"),),
        amend=lambda edition: replace(edition, weapons={**edition.weapons, cannon.type: cannon}),
    )
    arena = Arena(
        [ship("a", "battery-c F")], [ship("x", at=(0, 50))], edition=rulebook_for(Ruleset()).with_module(module)
    )
    assert arena.until(FireDecision).ships[0].targets[0].expected == 3.5
    arena.fire("a", "x", "battery-c-1", dice=(3,))
    assert (arena.battle.result.winner, arena.battle.result.reason) == ("Blue", "first blood")
