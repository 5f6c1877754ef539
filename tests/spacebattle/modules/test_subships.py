from collections import Counter
from math import dist

import msgspec
import pytest

from spacebattle import Battle, IllegalAnswer, InputError, MissileMove, Moves, Ruleset
from spacebattle.decisions import MoveDecision, OrdersDecision
from spacebattle.editions import rulebook_for
from spacebattle.modules.subships import decisions as ask
from spacebattle.modules.subships.decisions import Decoy, Decoys, Pick, Picks, TokenMove, TokenMoves, Wolfpacks
from spacebattle.modules.subships.events import HuntReport
from tests.spacebattle.engine.arena import Arena, setup_of, ship

EVERYWHERE = Ruleset(modules=("subships",))
SILENT = Ruleset(modules=("subships",), subship_tokens="silent-hunter")


def subship(key="sub", **entry):
    return ship(key, "cloak", "battery-a F", at=None, subship=True, **entry)


def escort(key="x", **entry):
    return ship(key, "battery-c PFSA", "missile-captor", **{"mass": 18, "at": (0, 48), "course": 6, **entry})


def notes(arena):
    return arena.view().notes["subships"]


def tokens(arena, real):
    return [note.token for note in notes(arena).tokens if bool(note.real) == real]


def stalked(*, real=True, rules=EVERYWHERE, blue=None, red=None):
    """The real token, or a dummy, ends turn 1 at (0, 36). An escort's velocity of 4 brings it to just 8 away."""
    arena = Arena(blue or [subship()], red or [escort(velocity=4)], rules=rules)
    arena.until(ask.PlaceTokensDecision)
    token = tokens(arena, real and rules is not SILENT)[0]
    arena.answer(ask.PlaceTokensDecision, TokenMoves((TokenMove(token, 0, 32),)))
    return arena, token


def close_in(arena, token, dice):
    """The first of `dice` is the global search's."""
    arena.answer(ask.MoveTokensDecision, TokenMoves((TokenMove(token, 0, 36),)), dice=dice)


def hunt_news(arena):
    return [event.news for event in arena.events(HuntReport) if event.rule not in ("U5", "U9")]


def test_u1_tokens_start_twice_the_enemys_cq_from_its_line_and_take_no_place_in_their_own():
    arena = Arena([ship("a", at=None), subship()], [escort(crew_quality=10)], rules=EVERYWHERE)
    assert (list(arena.view("Red").contacts), arena.view("Red").markers, arena.ship("a").x) == (["a"], {}, 0)
    with pytest.raises(IllegalAnswer, match="must start 20 from the enemy's line"):
        arena.answer(ask.PlaceTokensDecision, TokenMoves((TokenMove("token#1", 50, 28.1),)))
    arena.answer(ask.PlaceTokensDecision, TokenMoves((TokenMove("token#1", 50, 28),)))
    assert arena.view("Red").markers["token#1"].x == 50


def test_u2_a_token_moves_up_to_its_thrust_with_no_momentum():
    arena, token = stalked(red=[escort()])
    with pytest.raises(IllegalAnswer, match=r"can move 4, not 4\.10"):
        arena.answer(ask.MoveTokensDecision, TokenMoves((TokenMove(token, 4.1, 32),)))
    arena.answer(ask.MoveTokensDecision, TokenMoves((TokenMove(token, -4, 32),)))
    arena.end_turn(2)
    assert (arena.view("Red").markers[token].x, arena.ship("sub").x) == (-4, -4)


@pytest.mark.parametrize(("quality", "count"), [(6, 2), (8, 3), (10, 4), (12, 5)])
def test_u3_tokens_by_crew_quality(quality, count):
    arena = Arena([subship(crew_quality=quality)], [escort()], rules=EVERYWHERE)
    assert (len(notes(arena).tokens), len(tokens(arena, True))) == (count, 1)


@pytest.mark.parametrize(("rules", "count"), [(EVERYWHERE, 1), (SILENT, 3)])
def test_u4_which_tokens_can_attack(rules, count):
    arena, token = stalked(rules=rules, red=[escort()])
    assert len(arena.until(ask.SurfaceDecision).options[0].choices) == count
    assert arena.targets("sub") == {}
    arena.answer(ask.SurfaceDecision, Picks((Pick("sub", token),)))
    assert (arena.view("Red").contacts["sub"].y, arena.targets("sub")) == (32, {"x": ["battery-a-1"]})


@pytest.mark.parametrize(("face", "news"), [(1, "revealed"), (3, "was-dummy")])
def test_u4_a_silent_hunters_token_is_rolled_for(face, news):
    arena, token = stalked(rules=SILENT)
    close_in(arena, token, (1, 2, 1, face))
    assert hunt_news(arena)[:2] == ["contact-made", news]


def test_u5_a_global_search_reveals_the_token_of_the_searchers_choice():
    arena, token = stalked(red=[escort(), escort("y"), escort("z"), ship("big", at=(9, 48))])
    close_in(arena, token, (4, 4, 3))
    assert arena.events(HuntReport)[0].dice == (4, 4, 3)
    arena.answer(ask.RevealDecision, Picks((Pick("Red", token),)), "Red")
    assert "sub" in arena.view("Red").contacts


def test_u5_with_no_escort_any_ship_searches_one_die_lower():
    arena = Arena([subship()], [ship("big", at=(0, 48), crew_quality=10)], rules=EVERYWHERE)
    assert arena.view("Red").notes["subships"].searchers == {"big": 8}


@pytest.mark.parametrize(
    ("hunter", "dice", "news"),
    [
        (escort(velocity=4), (5, 4), ["contact-made", "revealed", "not-localised"]),
        (escort(velocity=4), (5, 5), ["contact-missed"]),
        (escort(velocity=3), (5, 4), []),
        (escort(velocity=9), (5, 4), []),
    ],
)
def test_u6_an_escort_in_range_and_slow_enough_contests_a_token(hunter, dice, news):
    arena, token = stalked(red=[hunter])
    close_in(arena, token, (1, *dice))
    assert hunt_news(arena) == news


def mixed_crews(rules, real):
    arena = Arena([subship(crew_quality=6), subship("ace", crew_quality=12)], [escort(velocity=4)], rules=rules)
    arena.until(ask.PlaceTokensDecision)
    token = next(note.token for note in notes(arena).tokens if note.ships == ("sub",) and note.real == real)
    arena.answer(ask.PlaceTokensDecision, TokenMoves((TokenMove(token, 0, 32),)))
    close_in(arena, token, (1,))
    return arena, token


@pytest.mark.parametrize(("real", "choices"), [(True, ("6",)), (False, ("6", "12"))])
def test_u6_a_dummy_may_answer_with_any_crew_and_a_real_token_is_asked_all_the_same(real, choices):
    arena, _ = mixed_crews(EVERYWHERE, real)
    assert arena.until(ask.CrewDecision).options[0].choices == choices


def test_u6_the_captain_has_its_best_crew_answer_for_a_dummy():
    arena, token = mixed_crews(EVERYWHERE, False)
    decision = arena.until(ask.CrewDecision)
    assert arena.edition.counsel(arena.view(), decision, None) == Picks((Pick(token, "12"),))


def test_u6_a_silent_hunter_must_show_the_subship_whose_crew_answered():
    arena, token = mixed_crews(SILENT, None)
    arena.answer(ask.CrewDecision, Picks((Pick(token, "12"),)), dice=(8, 7, 1))
    assert list(arena.view("Red").contacts) == ["ace"]


@pytest.mark.parametrize(("contest", "targets"), [((3, 3), {}), ((4, 3), {"sub": ["battery-c-1"]})])
def test_u7_a_revealed_subship_must_be_localised_before_it_is_attacked(contest, targets):
    arena, token = stalked()
    close_in(arena, token, (1, 5, 4, *contest))
    assert arena.targets("x", "Red") == targets


@pytest.mark.parametrize(("setting", "targets"), [(False, {}), (True, {"sub": ["battery-b-1"]})])
def test_u7_by_a_setting_firing_gives_a_subship_away_from_the_next_turn(setting, targets):
    rules = Ruleset(modules=("subships",), subship_fire_localises=setting)
    arena, token = stalked(rules=rules, red=[ship("x", "battery-b F", at=(0, 48), course=6)])
    arena.answer(ask.SurfaceDecision, Picks((Pick("sub", token),)))
    arena.fire("sub", "x", "battery-a-1")
    assert (arena.battle.turn, arena.targets("x", "Red")) == (2, targets)


@pytest.mark.parametrize(("contest", "is_hidden"), [((3, 3), False), ((4, 3), True)])
def test_u8_breaking_contact_near_an_escort_is_a_contest(contest, is_hidden):
    arena, token = stalked()
    close_in(arena, token, (1, 5, 4, 4, 3))
    assert arena.until(ask.DiveDecision) is None
    arena.answer(ask.DiveDecision, Picks((Pick("sub", "dive"),)), dice=contest)
    assert (arena.ship("sub").hidden, len(tokens(arena, True))) == (is_hidden, int(is_hidden))


def test_u8_a_subship_that_has_fired_cannot_dive_that_turn():
    arena, token = stalked(red=[escort()])
    arena.answer(ask.SurfaceDecision, Picks((Pick("sub", token),)))
    arena.end_turn()
    arena.fire("sub", "x", "battery-a-1")
    assert arena.battle.turn == 3
    arena.answer(ask.DiveDecision, Picks((Pick("sub", "dive"),)))
    assert not arena.view("Red").contacts


@pytest.mark.parametrize(("shuffle", "real_at"), [(1, (0, 32)), (2, (4, 32))])
def test_u9_a_passed_roll_brings_a_dummy_alongside_and_the_two_are_shuffled(shuffle, real_at):
    arena, token = stalked(red=[escort()])
    arena.answer(ask.SurfaceDecision, Picks(), dice=(4,))
    dummy = tokens(arena, False)[0]
    for decoy, cause in [(Decoy(1, token, 5, 32, dummy), "within 4"), (Decoy(1, dummy, 0, 0, token), "dummy to lift")]:
        with pytest.raises(IllegalAnswer, match=cause):
            arena.answer(ask.DecoyDecision, Decoys((decoy,)))
    arena.answer(ask.DecoyDecision, Decoys((Decoy(1, token, 4, 32, dummy),)), dice=(shuffle,))
    markers = arena.view("Red").markers
    assert [(markers[key].x, markers[key].y) for key in list(markers)[1:]] == [(0, 32), (4, 32)]
    assert (list(markers)[1:], (arena.ship("sub").x, arena.ship("sub").y)) == (["token#4", "token#5"], real_at)


def test_u9_not_on_a_failed_roll_nor_by_a_token_in_an_escorts_range():
    arena, token = stalked()
    close_in(arena, token, (1,))
    arena.answer(ask.SurfaceDecision, Picks(), dice=(4,))
    assert token not in arena.until(ask.DecoyDecision).options[0].anchors
    arena.end_turn()
    arena.answer(ask.SurfaceDecision, Picks(), dice=(3,))
    assert arena.battle.turn == 3


def test_u10_a_dummy_that_is_found_out_leaves_the_table_and_can_return():
    arena, token = stalked(real=False)
    close_in(arena, token, (1, 5, 4))
    assert token not in arena.view("Red").markers
    (options,) = arena.until(ask.DecoyDecision).options
    anchor = arena.view().markers[options.anchors[0]]
    arena.answer(ask.DecoyDecision, Decoys((Decoy(options.chance, anchor.id, anchor.x, anchor.y + 4),)))
    assert (options.rule, len(arena.view("Red").markers), len(tokens(arena, True))) == ("U10", 3, 1)


def test_u11_a_wolfpack_shares_its_tokens_and_surfaces_together():
    arena = Arena([subship(key) for key in "abcde"], [escort()], rules=EVERYWHERE)
    with pytest.raises(IllegalAnswer, match="from 1 to 4 subships, not 5"):
        arena.answer(ask.WolfpackDecision, Wolfpacks((tuple("abcde"),)))
    arena.answer(ask.WolfpackDecision, Wolfpacks((tuple("abcd"),)))
    assert len(notes(arena).tokens) == 6
    options = arena.until(ask.SurfaceDecision).options[0]
    arena.answer(ask.SurfaceDecision, Picks((Pick(options.subject, options.choices[0]),)))
    assert list(arena.view("Red").contacts) == list("abcd")


def test_u11_a_set_up_can_name_its_wolfpacks():
    arena = Arena(
        [subship("a", wolfpack="Grey"), subship("b", wolfpack="Grey", crew_quality=6)], [escort()], rules=SILENT
    )
    assert [note.ships for note in notes(arena).tokens] == [("a", "b")] * 2


@pytest.mark.parametrize(("real", "boxes"), [(True, 4), (False, 0)])
def test_x17_a_captor_mine_goes_for_a_real_token_only(real, boxes):
    arena, token = stalked(real=real, red=[escort()])
    arena.order("x", "", "fire-missile missile-captor-1", side="Red")
    arena.answer(MoveDecision, Moves(missiles=(MissileMove("missile#1", 10),)), "Red")
    arena.end_turn(3 - (arena.battle.turn - 1))
    close_in(arena, token, (6, 6))
    assert (arena.ship("sub").damage.boxes, "sub" in arena.view("Red").contacts) == (boxes, real)


def test_a_subship_must_have_paid_for_a_cloak():
    with pytest.raises(InputError, match="must have a cloaking field"):
        Arena([ship("a", subship=True)], [escort()], rules=EVERYWHERE)


def test_a_tokens_number_says_nothing_of_what_is_under_it():
    setup = setup_of([subship()], [escort()], rules=EVERYWHERE)
    real = Counter(
        note.token
        for seed in range(150)
        for note in Battle(setup, seed).view("Blue").notes["subships"].tokens
        if note.real
    )
    assert len(real) == 3
    assert min(real.values()) > 30


class Advised:
    """Plays by the modules' advice alone, and keeps all that it was sent."""

    def __init__(self):
        self.sent = []

    def decide(self, view, decision):
        self.sent.append(msgspec.json.encode([view, decision]))
        book = rulebook_for(view.rules)
        draft = book.question(decision).answer()
        is_hiding = isinstance(decision, ask.SurfaceDecision | ask.DecoyDecision | ask.RevealDecision)
        return draft if is_hiding else book.counsel(view, decision, draft)


def test_u4_nothing_sent_to_the_hunter_depends_on_which_token_is_real():
    setup = setup_of(
        [subship(), ship("a", at=None)], [escort(at=(0, 90))], rules=EVERYWHERE, separation=90, turn_limit=3
    )
    saved = Battle(setup, 1, record=True).save()
    received = set()
    for real in range(3):
        for index, token in enumerate(saved["module_state"]["subships"]["tokens"]):
            token["real"] = index == real
        battle, hunter = Battle.resume(saved), Advised()
        battle.play({"Blue": Advised(), "Red": hunter})
        received.add(b"".join([*hunter.sent, msgspec.json.encode([battle.replay("Red"), battle.log("Red")])]))
    (everything,) = received
    assert b"token#3" in everything
    assert b'"sub"' not in everything
    assert b"Class sub" not in everything


def test_u6_x17_the_captain_closes_on_a_token_slowly_enough_to_search_and_fires_a_captor_mine():
    arena, token = stalked(red=[escort(at=(0, 60), velocity=10, thrust=6)])
    decision = arena.until(OrdersDecision, "Red")
    arena.answer(
        OrdersDecision,
        arena.edition.counsel(arena.view("Red"), decision, arena.edition.question(decision).answer()),
        "Red",
    )
    arena.end_turn()
    hunter, marker = arena.ship("x"), arena.view().markers[token]
    assert hunter.velocity <= 8
    assert dist((hunter.x, hunter.y), (marker.x, marker.y)) < 28
    assert hunter.damage.spent == ("missile-captor-1",)


def test_u7_two_sides_of_subships_alone_come_out_to_find_each_other():
    setup = setup_of([subship()], [subship("other")], rules=EVERYWHERE, separation=30)
    assert Battle(setup, 1).play().reason == "destroyed"
