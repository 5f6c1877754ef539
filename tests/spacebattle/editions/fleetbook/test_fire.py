from fractions import Fraction

import pytest

from spacebattle import Damage, Dice, Fitting, IllegalAnswer, InputError, RepairJob, Repairs, Ruleset
from spacebattle.decisions import OrdersDecision, RepairDecision
from spacebattle.editions import rulebook_for
from spacebattle.events import SystemsChecked
from tests.spacebattle.editions.fleetbook.ships import battle, ship
from tests.spacebattle.engine.arena import distribution

BOOK = rulebook_for(Ruleset(edition="fleetbook"))
FAR = ship("far", at=(0, 300))


def target(*systems, gap=10, **entry):
    return ship("x", *systems, at=(0, gap), **entry)


def test_fb5_dice_are_class_less_one_a_band():
    dice = {size: [BOOK.weapons[f"beam-{size}"].strength(gap) for gap in (12, 24, 36, 48, 49)] for size in (1, 2, 3, 4)}
    assert dice == {1: [1, 0, 0, 0, 0], 2: [2, 1, 0, 0, 0], 3: [3, 2, 1, 0, 0], 4: [4, 3, 2, 1, 0]}


def test_fb5_the_worked_volley_against_screen_two():
    hit = BOOK.weapons["beam-3"].effect.roll(Dice(script=[2, 3, 3, 4, 6, 6, 4, 6, 3]), 6, 2)
    assert (hit.damage - hit.piercing, hit.piercing, len(hit.dice)) == (2, 3, 9)


def test_fb5_mean_damage_with_rerolls():
    assert [BOOK.weapons["beam-1"].expected(0, screens) for screens in range(3)] == pytest.approx(
        [0.8, 19 / 30, 14 / 30]
    )


@pytest.mark.parametrize(("screens", "row"), [(0, (3, 2, 1)), (1, (4, 1, 1)), (2, (4, 2, 0))])
def test_fb5_a_die_without_rerolls(screens, row):
    effect = rulebook_for(Ruleset(edition="fleetbook", beam_rerolls=False)).weapons["beam-1"].effect
    expected = {damage: Fraction(faces, 6) for damage, faces in enumerate(row) if faces}
    assert distribution(lambda dice: effect.roll(dice, 1, screens).damage) == expected


def test_fb5_a_modified_six_earns_no_reroll_and_a_reroll_takes_no_modifier():
    hit = BOOK.weapons["beam-1"].effect.plus(1).roll(Dice(script=[5, 6, 3]), 2, 0)
    assert (hit.dice, hit.damage, hit.piercing) == ((5, 6, 3), 4, 0)


def test_fb5_armour_goes_first_but_rerolls_skip_it_and_screens_stop_at_two():
    arena = battle([ship("a", "beam-3 F")], [target("screen", "screen", "screen", armour=1)])
    arena.fire("a", "x", "beam-3-1", dice=(5, 5, 6, 4))
    assert (arena.ship("x").screens, arena.ship("x").damage) == (2, Damage(boxes=3, armour=1))


def hit_for(damage, *then, **settings):
    """Five boxes make a row. The target's systems roll in the order drive, FTL, two fire controls, and the core."""
    arena = battle([ship("a", *["beam-4 F"] * 4, fire_controls=1)], [target(), FAR], **settings)
    faces = [4] * damage + [1] * (16 - damage)
    arena.fire("a", "x", *(f"beam-4-{n}" for n in range(1, 5)), dice=[*faces, *then])
    return arena


@pytest.mark.parametrize(("damage", "numbers", "recorded"), [(4, [], 6), (5, [6], 6), (10, [4], 4), (15, [2], 2)])
def test_fb6_several_rows_are_one_harder_check(damage, numbers, recorded):
    arena = hit_for(damage)
    assert [check.number for check in arena.events(SystemsChecked)] == numbers
    assert arena.outcome("x").threshold == recorded


def test_fb6_core_systems_roll_at_minus_one_and_can_be_switched_off():
    assert hit_for(10, *[4] * 7).events(SystemsChecked)[0].failed == (
        "drive-1",
        "ftl-1",
        "fire-control-1",
        "fire-control-2",
    )
    assert "bridge-1" not in hit_for(10, *[6] * 7, core_systems=False).events(SystemsChecked)[0].failed


def has_orders(arena):
    return "x" in [options.ship for options in arena.until(OrdersDecision, "Red").ships]


def test_fb6_a_bridge_hit_puts_a_ship_out_of_control_for_a_die_of_turns():
    arena = hit_for(10, 1, 1, 1, 1, 5, 1, 1, 2)
    assert (arena.battle.turn, has_orders(arena)) == (2, False)
    arena.end_turn()
    assert (has_orders(arena), arena.ship("x").damage.lost) == (True, ())


def test_fb6_a_six_on_the_bridge_is_for_good():
    arena = hit_for(10, 1, 1, 1, 1, 5, 1, 1, 6, *[6] * 20)
    arena.end_turn(7)
    assert not has_orders(arena)


def test_fb6_life_support_fails_after_a_die_of_turns():
    arena = hit_for(10, 1, 1, 1, 1, 1, 5, 1, 2)
    arena.end_turn()
    assert "x" in arena.view("Red").ships
    arena.end_turn()
    assert arena.outcome("x").fate == "destroyed"


@pytest.mark.parametrize(("repair", "core", "fate"), [(1, 5, "destroyed"), (6, 5, "survived"), (1, 4, "survived")])
def test_fb6_a_breached_core_explodes_on_five_unless_repaired(repair, core, fate):
    assert hit_for(10, 1, 1, 1, 1, 1, 1, 5, repair, core).outcome("x").fate == fate


def test_fb6_a_breached_core_can_be_dumped():
    arena = hit_for(10, 1, 1, 1, 1, 1, 1, 5)
    arena.order("x", "", "dump-core", side="Red")
    arena.end_turn()
    assert (has_orders(arena), arena.outcome("x").damage.needled) == (False, ("power-core-1",))


@pytest.mark.parametrize(("boxes_lost", "parties"), [(5, 5), (6, 4), (23, 2), (24, 1)])
def test_fb6_crew_factors_die_with_their_boxes(boxes_lost, parties):
    damage = Damage(boxes=boxes_lost, lost=("drive-1", "ftl-1"))
    arena = battle([ship("a", mass=90, boxes=27, damage=damage)], [FAR])
    assert arena.until(RepairDecision).ships[0].parties == parties


def test_fb6_up_to_three_parties_make_one_roll():
    arena = battle([ship("a", mass=90, damage=Damage(lost=("drive-1", "ftl-1")))], [FAR])
    with pytest.raises(IllegalAnswer, match="at most 3 parties"):
        arena.answer(RepairDecision, Repairs((RepairJob("a", "ftl-1", 4),)))
    arena.answer(RepairDecision, Repairs((RepairJob("a", "ftl-1", 3), RepairJob("a", "drive-1", 2))), dice=(4, 4))
    assert arena.ship("a").damage.lost == ("drive-1",)


@pytest.mark.parametrize(("gap", "sixths"), [(6, 5), (12, 4), (18, 3), (24, 2), (30, 1)])
def test_fb8_pulse_torpedo(gap, sixths):
    weapon = BOOK.weapons["pulse-torpedo"]
    found = distribution(
        lambda dice: (hit := weapon.effect.roll(dice, weapon.strength(gap), 2)).damage and (hit.damage, hit.piercing)
    )
    assert found == {0: Fraction(6 - sixths, 6)} | {(face, face // 2): Fraction(sixths, 36) for face in range(1, 7)}


@pytest.mark.parametrize(
    ("face", "damage"), [(4, Damage()), (5, Damage(boxes=1)), (6, Damage(boxes=1, needled=("screen-1",)))]
)
def test_fb8_a_needle_beam_ignores_screens_and_armour(face, damage):
    arena = battle([ship("a", "needle-beam F")], [target("screen", gap=12, armour=3)])
    with pytest.raises(IllegalAnswer, match="system to aim at"):
        arena.fire("a", "x", "needle-beam-1", aim="bridge-1")
    arena.fire("a", "x", "needle-beam-1", aim="screen-1", dice=(face,))
    assert arena.ship("x").damage == damage


def test_fb8_submunitions_ignore_screens_and_reroll():
    arena = battle([ship("a", "submunition F")], [target("screen", "screen", gap=12)])
    arena.fire("a", "x", "submunition-1", dice=(4, 6, 4))
    assert arena.ship("x").damage.boxes == 4


@pytest.mark.parametrize(
    ("faces", "numbers"), [((1, 1, 4), []), ((1, 1, 5), [6]), ((1, 5, 5), [5, 5]), ((5, 5, 5), [4, 4, 4])]
)
def test_fb13_each_emp_hit_is_a_check_that_grows_harder(faces, numbers):
    arena = battle([ship("a", "emp-3 F")], [target("screen")])
    arena.fire("a", "x", "emp-3-1", dice=faces)
    assert ([check.number for check in arena.events(SystemsChecked)], arena.ship("x").damage) == (numbers, Damage())


def test_fb13_hits_go_on_the_aim_while_it_works_and_count_through_the_turn():
    arena = battle([ship("a", "emp-3 F"), ship("b", "emp-1")], [target("screen")])
    arena.fire("a", "x", "emp-3-1", aim="screen-1", dice=(5, 5, 1, 4, 5))
    arena.fire("b", "x", "emp-1-1", dice=(4, 4))
    assert [(check.tested, check.number) for check in arena.events(SystemsChecked)] == [
        (("screen-1",), 5),
        (("screen-1",), 5),
        (("drive-1",), 4),
    ]
    assert arena.ship("x").damage == Damage(ionised=("screen-1", "drive-1"))


def test_a_table_only_ship_is_refused_by_name():
    with pytest.raises(InputError, match=r"Alien: the engine cannot fight .*K-gun"):
        battle([ship("alien", Fitting("K-gun", table_only=True))], [FAR])
