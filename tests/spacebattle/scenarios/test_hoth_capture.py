import pytest

from spacebattle import Action, Attack, Attacks, Orders, ShipOrder
from spacebattle.engine import harm
from tests.spacebattle.scenarios.blockade import IMPERIAL, REBEL, Blockade

DESTROYER, SHUTTLE = "destroyer-1", "shuttle-1"


def at_range(gap):
    run = Blockade.begun(reinforcements=False)
    run.put("falcon", x=45, y=40, course=9, velocity=5)
    run.put(DESTROYER, x=40 - gap, y=40, course=6)
    return run


def try_lock(run, *faces, ships=(DESTROYER,)):
    run.roll("tractor-beams", *faces)
    run.answer("tractor", IMPERIAL, Attacks(tuple(Attack(ship, "falcon") for ship in ships)))


def held(gap=12):
    run = at_range(gap)
    try_lock(run, 6)
    run.end_turn()
    return run


def strain(run, face, course=1):
    run.roll("break-lock", face)
    run.answer("orders", REBEL, Orders((ShipOrder("falcon", actions=(Action("break-lock", amount=course),)),)))
    run.end_turn()


def alongside(**shuttle):
    run = Blockade.begun(reinforcements=False)
    run.put("falcon", x=50, y=40, course=9, velocity=5)
    run.put(SHUTTLE, **{"x": 50, "y": 41, "course": 9, "velocity": 5, **shuttle})
    return run


def at_the_edge(x=3, **options):
    run = Blockade.begun(**options)
    run.put("falcon", x=x, y=30)
    return run


@pytest.mark.parametrize(("gap", "needs"), [(4, 4), (4.5, 5), (8, 5), (8.5, 6), (12, 6)])
def test_f8_the_lock_is_harder_with_range_and_ignores_the_falcons_agility(gap, needs):
    for face, news in ((needs - 1, "lock-missed"), (needs, "locked")):
        run = at_range(gap)
        try_lock(run, face)
        assert run.news() == [news]


def test_f8_it_needs_range_a_beam_and_a_fire_control():
    assert at_range(12.5).until("tractor", IMPERIAL) is None
    for system in ("tractor-beam", "fire-control"):
        run = at_range(4)
        harm.knock_out(run.table, run.piece(DESTROYER), run.piece(DESTROYER).fit.ids(system))
        assert run.until("tractor", IMPERIAL) is None


def test_f8_the_beam_takes_a_fire_control_and_rolls_in_threshold_checks():
    run = at_range(4)
    try_lock(run, 1)
    options = next(one for one in run.until("fire", IMPERIAL, "fire").ships if one.ship == DESTROYER)
    assert options.fire_controls == 3
    assert "tractor-beam-1" in run.piece(DESTROYER).fit.tested


def test_f8_only_one_beam_can_hold_the_falcon():
    run = Blockade.begun()
    for face, x in ((3, 68), (2, 69)):
        run.put(run.bring(IMPERIAL, face)[0], x=x, y=24)
    try_lock(run, 6, 6, ships=("executor", DESTROYER))
    run.end_turn()
    assert run.news() == ["locked"]
    assert run.battle.view(REBEL).notes["hoth"].held_by == "executor"
    assert run.until("tractor", IMPERIAL) is None


def test_f9_the_falcon_stops_and_is_carried_and_hauled_with_its_facing_kept():
    run = held()
    falcon = run.piece("falcon")
    assert (falcon.place, falcon.velocity) == ((40, 40), 0)
    assert run.battle.decision(REBEL).ships[0].thrust == 0
    run.put(DESTROYER, velocity=7)
    run.roll("tractor-beams", 5)
    run.end_turn()
    assert (falcon.place, falcon.course, falcon.velocity) == ((35, 33), 9, 0)


def test_f9_f13_at_range_zero_the_empire_wins():
    run = held(4)
    run.roll("tractor-beams", 4)
    run.end_turn()
    assert run.outcome() == (IMPERIAL, "tractor capture")
    assert run.piece("falcon").fate == "captured"


def test_f10_the_first_try_needs_a_six_and_later_ones_five():
    run = held()
    for face in (5, 4, 5):
        strain(run, face, course=3)
    assert run.news() == ["locked", "held-fast", "hauled", "held-fast", "hauled", "broke-free"]
    falcon = run.piece("falcon")
    assert (falcon.place, falcon.course, falcon.velocity) == ((44, 40), 3, 6)


def test_f9_a_held_falcon_can_neither_ram_nor_roll():
    run = held()
    run.end_turn()
    offered = {action.name for action in run.battle.decision(REBEL).ships[0].actions}
    assert "break-lock" in offered and not offered & {"ram", "roll"}


def test_f10_a_damaged_drive_cannot_try():
    run = held()
    harm.knock_out(run.table, run.piece("falcon"), ("drive-1",))
    run.end_turn()
    assert "break-lock" not in [action.name for ship in run.battle.decision(REBEL).ships for action in ship.actions]


def test_f10_a_lost_beam_lets_go_even_if_it_is_mended_that_turn():
    run = held()
    run.until("fire", IMPERIAL, "fire")
    harm.knock_out(run.table, run.piece(DESTROYER), ("tractor-beam-1",))
    run.roll("damage-control", 6)
    run.end_turn()
    assert run.news()[-1] == "lock-lost"
    assert run.piece(DESTROYER).fit.count("tractor-beam") == 1
    assert run.battle.decision(REBEL).ships[0].thrust == 6


def test_f11_f13_the_first_jump_needs_five_and_later_ones_four():
    run = at_the_edge()
    for face in (4, 3, 4):
        run.put("falcon", x=3)
        run.roll("judge", face)
        run.end_turn()
    assert run.news() == ["jump-failed", "floated", "jump-failed", "floated", "jumped"]
    assert run.outcome() == (REBEL, "jump to lightspeed")


def test_f11_there_is_no_jump_short_of_the_zone_and_none_by_the_ordinary_rule():
    run = at_the_edge(3.5)
    assert "jump" not in [action.name for action in run.battle.decision(REBEL).ships[0].actions]
    run.roll("judge", 6)
    run.end_turn()
    assert run.news() == []


@pytest.mark.parametrize(("lost", "cause"), [(("ftl-1",), "hyperdrive"), (("drive-1", "drive-2"), "main drive")])
def test_f11_the_jump_needs_a_drive_and_a_hyperdrive(lost, cause):
    run = at_the_edge()
    harm.knock_out(run.table, run.piece("falcon"), lost)
    run.roll("judge", 6)
    run.end_turn()
    assert run.news() == ["cannot-jump", "floated"]
    log = " ".join(line.text for line in run.battle.log())
    assert f"cannot jump. Its {cause} is out." in log
    assert "at velocity 18 or less. The Falcon must make the run again." in log
    assert run.battle.view(REBEL).notes["hoth"].jump_needs == 5


def test_f11_a_held_falcon_cannot_jump():
    run = at_the_edge(reinforcements=False)
    try_lock(run, 6)
    run.roll("judge", 6)
    run.end_turn()
    assert run.news() == ["locked", "cannot-jump", "floated"]


def test_f11_the_map_floats_with_near_pursuers_in_place_and_stragglers_at_its_edge():
    run = at_the_edge(20)
    run.put("falcon", velocity=30)
    run.put("gunboat-1", x=-5, y=33)
    run.end_turn()
    assert (run.piece("falcon").place, run.piece("falcon").velocity) == ((60, 30), 18)
    assert run.piece("gunboat-1").place == (65, 33)
    assert run.piece("imperial-flight-1").x == 72


def test_f11_the_map_follows_a_falcon_that_leaves_to_the_north():
    run = at_the_edge(40)
    run.put("falcon", course=12, velocity=20)
    run.end_turn()
    assert run.piece("falcon").place == (40, 24)
    assert run.piece("gunboat-1").place == (24, 0)


@pytest.mark.parametrize(
    ("throw", "cut", "news"),
    [(2, 1, ["grapple-missed"]), (3, 5, ["grappled", "grapple-cut"]), (3, 4, ["grappled", "grapple-held"])],
)
def test_f12_f13_a_grapple_holds_on_three_and_is_cut_on_five(throw, cut, news):
    run = alongside()
    run.roll("grapple", throw)
    run.roll("judge", cut)
    run.end_turn()
    assert run.news() == news
    assert run.outcome() == ((IMPERIAL, "grapple capture") if "grapple-held" in news else None)


@pytest.mark.parametrize("shuttle", [{"y": 41.1}, {"x": 51, "y": 40, "velocity": 6}, {"x": 40, "course": 3}])
def test_f12_the_shuttle_must_match_place_velocity_and_course(shuttle):
    run = alongside(**shuttle)
    run.end_turn()
    assert run.news() == []


def test_f12_a_damaged_grapple_is_mended_too_late_for_that_turn():
    run = alongside()
    harm.knock_out(run.table, run.piece(SHUTTLE), ("grapple-1",))
    run.roll("damage-control", 6)
    run.end_turn()
    assert run.news() == []
    run.end_turn()
    assert run.news() == ["grapple-missed"]


def test_f12_every_grapple_must_be_cut():
    run = Blockade.begun()
    for shuttle in [run.bring(IMPERIAL, 6)[0] for _ in range(2)]:
        run.put(shuttle, x=72, y=24, course=9)
    run.roll("grapple", 3, 3)
    run.roll("judge", 6, 1)
    run.end_turn()
    assert run.news() == ["grappled", "grappled", "grapple-cut", "grapple-held"]


def test_f13_a_destroyed_falcon_is_a_draw():
    run = Blockade.begun()
    run.until("move", REBEL)
    harm.destroy(run.table, run.piece("falcon"))
    run.end_turn()
    assert run.outcome() == (None, "the Falcon was destroyed")


def test_f13_losses_end_nothing_but_breaking_off_concedes():
    run = Blockade.begun()
    run.until("move", REBEL)
    harm.destroy(run.table, run.piece("gunboat-1"))
    run.end_turn()
    assert run.outcome() is None
    run.answer("orders", IMPERIAL, Orders(break_off=True))
    run.end_turn()
    assert run.outcome() == (REBEL, "broke off")
