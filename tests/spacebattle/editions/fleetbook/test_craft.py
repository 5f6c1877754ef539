import pytest
from msgspec.structs import replace

from spacebattle import Damage, Fire, Fitting, IllegalAnswer, MissileMove, Moves, SquadronMove, Volley
from spacebattle.decisions import Attack, AttackDecision, Attacks, Chosen, FireDecision, MoveDecision
from spacebattle.editions.fleetbook.decisions import EvadeDecision, Salvo, SalvoDecision, Salvoes
from spacebattle.events import Fired
from tests.spacebattle.editions.fleetbook.ships import FORWARD, battle, ship
from tests.spacebattle.engine.arena import squadron

FAR = ship("far", at=(0, 300))
HOME = ship("home", at=(0, -300))
SALVO = "salvo#1"


def launcher(salvoes=3, count=1, magazine="magazine"):
    return ship("a", *[f"salvo-launcher {FORWARD}"] * count, Fitting(magazine, capacity=salvoes))


def fire_salvo(arena, x=0, y=20, dice=()):
    arena.answer(SalvoDecision, Salvoes((Salvo("a", "salvo-launcher-1", x, y),)), dice=dice)


def defend(arena, key, *volleys, dice=()):
    answer = Fire(key, tuple(Volley(target, tuple(weapons)) for target, *weapons in volleys))
    arena.answer(FireDecision, answer, "Red", dice, phase="point-defence")


def test_fb9_the_worked_salvo():
    arena = battle([launcher()], [ship("x", "pds", at=(0, 26), armour=4, boxes=40)])
    fire_salvo(arena)
    defend(arena, "x", (SALVO, "pds-1"), dice=(4, 5, 3, 1, 3, 6))
    assert arena.ship("x").damage == Damage(boxes=9, armour=4)
    assert arena.ship("a").damage.spent == ("magazine-1",)


@pytest.mark.parametrize(("vector", "struck"), [(False, ["near"]), (True, [])])
def test_fb9_a_salvo_goes_for_the_nearest_ship_within_six_after_movement(vector, struck):
    red = [ship("near", at=(0, 30), course=6, velocity=6), ship("next", at=(5, 20))]
    arena = battle([launcher()], red, vector_movement=vector)
    fire_salvo(arena)
    assert ([event.target for event in arena.events(Fired)], arena.view().markers) == (struck, {})


@pytest.mark.parametrize(
    ("salvoes", "cause"),
    [
        ([(1, 0, 24.1)], "reaches 24"),
        ([(1, 0, -5)], "covers only the arcs"),
        ([(1, 0, 5), (2, 0, 5)], "has only 1 left"),
        ([(1, 0, 5), (1, 0, 5)], "named twice"),
    ],
)
def test_fb9_illegal_salvoes(salvoes, cause):
    arena = battle([launcher(salvoes=1, count=2)], [ship("x", at=(0, 26))])
    with pytest.raises(IllegalAnswer, match=cause):
        arena.answer(SalvoDecision, Salvoes(tuple(Salvo("a", f"salvo-launcher-{n}", x, y) for n, x, y in salvoes)))


def test_fb9_a_rack_fires_once_and_extended_range_reaches_thirty_six():
    arena = battle([ship("a", f"salvo-rack-er {FORWARD}")], [ship("x", at=(0, 40))])
    arena.answer(SalvoDecision, Salvoes((Salvo("a", "salvo-rack-er-1", 0, 36),)))
    assert (arena.ship("x").damage.boxes, arena.until(SalvoDecision)) == (1, None)


def test_fb9_a_lost_magazine_silences_its_launcher():
    wrecked = replace(launcher(), damage=Damage(needled=("magazine-1",)))
    assert battle([wrecked], [ship("x", at=(0, 20))]).until(SalvoDecision) is None


def test_fb9_a_heavy_missile_flies_as_in_more_thrust():
    arena = battle([ship("a", "missile")], [ship("x", "pds", at=(0, 20))])
    arena.order("a", "", "fire-missile missile-1")
    arena.answer(MoveDecision, Moves(missiles=(MissileMove("missile#1", 18),)))
    arena.attack("missile#1", "x")
    defend(arena, "x", ("missile#1", "pds-1"), dice=(5, 2, 2))
    assert arena.ship("x").damage.boxes == 4


@pytest.mark.parametrize(("face", "damage"), [(4, Damage()), (3, Damage(boxes=2, armour=3))])
def test_fb9_a_playtest_heavy_missile_guides_itself_and_dies_to_a_four(face, damage):
    arena = battle([ship("a", "missile")], [ship("x", "pds", at=(0, 30), armour=5)], playtest_rules=True)
    arena.order("a", "", "fire-missile missile-1")
    defend(arena, "x", ("heavy-missile#1", "pds-1"), dice=(face, 2, 3))
    assert (arena.ship("x").damage, arena.view().markers) == (damage, {})


def test_fb9_a_playtest_heavy_missile_has_three_moves():
    arena = battle([ship("a", "missile")], [FAR], playtest_rules=True)
    arena.order("a", "", "fire-missile missile-1")
    arena.end_turn(2)
    assert arena.news() == ["launched", "expired"]


def test_fb7_point_defence_comes_before_the_attack_and_a_class_one_gives_up_its_shot():
    arena = battle([ship("a", at=(0, -5)), squadron("gold")], [ship("x", "pds", "beam-1", "beam-2 A", at=(0, 5))])
    arena.attack("gold", "x")
    defend(arena, "x", ("gold", "pds-1", "beam-1-1"), dice=(6, 4, 6, 1, 4, 4))
    assert (arena.squadron("gold").fighters, arena.ship("x").damage.boxes) == (2, 2)
    assert arena.targets("x", "Red") == {"a": ["beam-2-1"]}


def test_fb7_an_adfc_lets_pds_cover_one_other_ship():
    escorts = [ship("y", "pds", "pds", "beam-1", "adfc", at=(3, 8)), ship("z", "pds", at=(3, 8))]
    arena = battle([HOME, squadron("gold"), squadron("grey")], [ship("x", at=(0, 5)), ship("w", at=(2, 5)), *escorts])
    arena.answer(AttackDecision, Attacks((Attack("gold", "x"), Attack("grey", "w"))))
    assert (arena.targets("y", "Red"), arena.targets("z", "Red")) == (
        {key: ["pds-1", "pds-2"] for key in ("gold", "grey")},
        {},
    )
    with pytest.raises(IllegalAnswer, match="needs 2"):
        defend(arena, "y", ("gold", "pds-1"), ("grey", "pds-2"))


def test_fb10_fighters_move_before_ships_and_again_after_for_a_point_of_endurance():
    arena = battle([HOME, squadron("gold"), squadron("blue", "fast", "long-range")], [FAR])
    assert [(one.reach, one.cost) for one in arena.until(MoveDecision).squadrons] == [(24, 0), (36, 0)]
    arena.move("gold", 0, 20)
    assert [(one.reach, one.cost) for one in arena.until(MoveDecision, phase="secondary-move").squadrons] == [
        (12, 1)
    ] * 2
    arena.move("gold", 0, 30)
    assert (arena.squadron("gold").endurance, arena.squadron("blue").endurance) == (5, 9)


def test_fb10_the_front_arc_is_half_a_circle_and_sixes_reroll():
    arena = battle([HOME, squadron("gold", fighters=1)], [ship("x", at=(6, 0)), ship("behind", at=(0, -1))])
    assert [target.id for target in arena.until(AttackDecision).attackers[0].targets] == ["x"]
    arena.attack("gold", "x", dice=(6, 4))
    assert arena.ship("x").damage.boxes == 3


def test_fb10_fighter_torpedoes_are_half_armour():
    arena = battle([HOME, squadron("gold", "torpedo")], [ship("x", "screen", at=(0, 5), armour=9)])
    arena.attack("gold", "x", dice=(4, 5))
    assert arena.ship("x").damage == Damage(boxes=4, armour=5)


def test_fb10_a_spent_squadron_is_caught_replies_on_sixes_and_is_never_lost_for_fuel():
    arena = battle([HOME, squadron("gold")], [FAR, squadron("black", endurance=0)], table={"separation": 1})
    arena.answer(MoveDecision, Moves(), dice=[1] * 6 + [5, 5, 6, 1, 1, 1])
    assert (arena.battle.turn, arena.squadron("gold").fighters) == (2, 5)
    arena.end_turn(9)
    assert arena.squadron("black").fighters == 6


def test_fb10_a_screen_travels_with_its_ship_and_must_be_tied_up():
    red = [ship("x", at=(0, 9), course=6, velocity=4), squadron("black")]
    arena = battle([HOME, squadron("gold"), squadron("grey")], red, table={"separation": 20})
    arena.answer(MoveDecision, Moves((SquadronMove("black", screen="x"),)), "Red")
    assert arena.until(AttackDecision)
    assert arena.squadron("black").y == 5
    arena.answer(AttackDecision, Attacks((Attack("gold", "x"), Attack("grey", "x"))))
    assert [(event.attacker, event.target) for event in arena.events(Fired)] == [
        ("gold", "black"),
        ("black", "gold"),
        ("grey", "x"),
    ]


def test_fb10_a_fighter_that_kills_a_missile_risks_its_own_life():
    arena = battle([launcher()], [ship("x", at=(0, 24)), squadron("black")], table={"separation": 24})
    fire_salvo(arena)
    arena.attack("black", SALVO, side="Red", dice=(5, 5, 4, 4, 4, 4, 6, 5, 3, 2))
    assert (arena.squadron("black").fighters, arena.ship("x").damage.boxes) == (5, 2)


@pytest.mark.parametrize(("face", "ready"), [(1, [False, False]), (3, [False, True]), (6, [True, True])])
def test_fb10_the_rearming_die(face, ready):
    arena = battle([ship("a", "fighter-bay"), squadron("gold", endurance=2)], [FAR])
    arena.order("a", "", "recover")
    arena.answer(MoveDecision, Moves((SquadronMove("gold", land_on="a"),)), dice=(face,))
    found = []
    for _ in ready:
        found.append("launch" in arena.offers("a"))
        arena.end_turn()
    assert found == ready


def test_fb10_every_bay_launches_at_once():
    blue = [ship("a", *["fighter-bay"] * 3), *(squadron(key, home="a") for key in "pqr")]
    assert battle(blue, [FAR]).offers("a")["launch"].most == 3


@pytest.mark.parametrize(("playtest", "targets"), [(False, {}), (True, {"gold": ["beam-3-1"]})])
def test_fb12_only_under_the_playtest_rules_do_guns_shoot_at_fighters(playtest, targets):
    arena = battle([HOME, squadron("gold")], [ship("x", "beam-3 A", at=(0, 30))], playtest_rules=playtest)
    assert arena.targets("x", "Red") == targets


def test_fb12_a_six_kills_one_unless_the_squadron_spends_endurance_to_evade():
    arena = battle([HOME, squadron("gold")], [ship("x", "beam-3 A", at=(0, 10))], playtest_rules=True)
    arena.fire("x", "gold", "beam-3-1", side="Red", dice=(6, 6))
    arena.answer(EvadeDecision, Chosen(("gold",)))
    assert (arena.battle.turn, arena.squadron("gold").fighters, arena.squadron("gold").endurance) == (3, 5, 5)


@pytest.mark.parametrize(("morale", "first_die", "boxes"), [(False, 4, 2), (True, 2, 2), (True, 3, 0)])
def test_fb10_with_morale_a_depleted_squadron_must_roll_its_strength(morale, first_die, boxes):
    blue = [HOME, squadron("gold", fighters=2)]
    arena = battle(blue, [ship("x", at=(0, 5))], fighter_morale=morale, beam_rerolls=False)
    arena.attack("gold", "x", dice=(first_die, 4, 4))
    assert arena.ship("x").damage.boxes == boxes


def test_fb10_failing_morale_costs_no_endurance_and_never_breaks_a_squadron():
    arena = battle([HOME, squadron("gold", fighters=2)], [ship("x", at=(0, 5))], fighter_morale=True)
    for _ in range(4):
        arena.attack("gold", "x", dice=(6,))
    assert (arena.news(), arena.squadron("gold").endurance) == (["balked"] * 4, 6)
