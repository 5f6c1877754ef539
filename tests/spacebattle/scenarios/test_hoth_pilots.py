import pytest

from spacebattle import Action, Fitting, IllegalAnswer, Moves, Orders, ShipDesign, ShipOrder, SquadronMove
from spacebattle.engine import harm
from spacebattle.scenarios.hoth.decisions import Entry
from tests.spacebattle.scenarios.blockade import IMPERIAL, REBEL, Blockade

X_WINGS, TIES = "rebel-flight-1", "imperial-flight-1"


def face_to_face(run, west, east):
    for key, x, way in ((west, 45, 3), (east, 48, 9)):
        run.put(key, x=x, y=2, **{"course" if key in run.table.ships else "facing": way})


def test_f3_rogue_squadron_adds_one_to_its_attacks_and_takes_one_off_the_enemys():
    run = Blockade.begun()
    rogues, _ = run.bring(REBEL, 2)
    face_to_face(run, TIES, rogues)
    assert run.attack(TIES, rogues, "dogfights", 5, 5, 5, 5, 5, 6).kills == 1
    assert run.attack(rogues, TIES, "dogfights", 3, 3, 2, 2, 2).kills == 2


def test_f4_a_jedi_moves_36_and_then_12_and_writes_no_orders():
    run = Blockade.begun()
    run.bring(REBEL, 1)
    assert [options.ship for options in run.until("orders", REBEL).ships] == ["falcon"]
    assert run.until("jedi-move", REBEL).squadrons[0].reach == 36
    with pytest.raises(IllegalAnswer, match="it can move 36, not 37"):
        run.battle.answer(REBEL, Moves((SquadronMove("luke", 35, 24),)))
    run.battle.answer(REBEL, Moves((SquadronMove("luke", 36, 24, 5),)))
    assert run.until("jedi-move", REBEL).squadrons[0].reach == 12
    assert (run.piece("luke").place, run.piece("luke").course) == ((36, 24), 5)


def test_f4_a_jedi_adds_one_against_ships_and_fighters():
    run = Blockade.begun()
    run.bring(REBEL, 1)
    face_to_face(run, "gunboat-1", "luke")
    assert run.fire("luke", "gunboat-1", "beam-1-1", 4).damage == 1
    run.end_turn()
    face_to_face(run, TIES, "luke")
    assert run.fire("luke", TIES, "beam-1-1", 5).kills == 1


def test_f4_a_jedi_needles_a_tractor_beam_on_a_five():
    run = Blockade.begun()
    run.bring(REBEL, 1)
    run.bring(IMPERIAL, 3)
    face_to_face(run, "destroyer-1", "luke")
    run.fire("luke", "destroyer-1", "needle-beam-1", 5, aim="tractor-beam-1")
    assert run.piece("destroyer-1").damage.needled == ("tractor-beam-1",)


@pytest.mark.parametrize(
    ("faces", "damage"), [((5, 5, 5, 5, 5, 5), 0), ((6, 6, 1, 1, 1, 1, 4, 3), 1), ((6, 1, 1, 1, 1, 1, 6), 2)]
)
def test_f4_a_shot_at_a_jedi_needs_a_six_first_and_gets_no_rerolls(faces, damage):
    run = Blockade.begun()
    run.bring(REBEL, 1)
    face_to_face(run, TIES, "luke")
    shot = run.attack(TIES, "luke", "attack-ships", *faces, 6, 6)
    assert (shot.dice, shot.damage) == (faces, damage)


@pytest.mark.parametrize(("side", "jedi", "needs"), [(REBEL, "luke", 4), (IMPERIAL, "vader", 5)])
def test_f4_a_jedi_repairs_at_one_better_and_an_r2_unit_adds_another(side, jedi, needs):
    run = Blockade.begun()
    run.bring(side, 1)
    harm.knock_out(run.table, run.piece(jedi), ("fire-control-1",))
    for face, is_still_out in ((needs - 1, True), (needs, False)):
        run.roll("damage-control", face)
        run.end_turn()
        assert run.piece(jedi).damage.is_out("fire-control-1") == is_still_out


def test_f5_proton_torpedoes_are_for_ships_and_leave_the_flight_its_own_type():
    run = Blockade.begun(Entry(X_WINGS, torpedoes=True))
    face_to_face(run, TIES, X_WINGS)
    assert run.attack(X_WINGS, TIES, "dogfights", 4, 5).kills == 2
    face_to_face(run, "gunboat-1", X_WINGS)
    salvo = run.attack(X_WINGS, "gunboat-1", "attack-ships", 4, 3)
    assert (salvo.weapon, salvo.damage) == ("fighter-torpedoes", 4)
    assert run.attack(X_WINGS, "gunboat-1", "attack-ships", 5).weapon == "fighters"


def test_f5_a_flight_that_declared_none_has_no_torpedoes():
    run = Blockade.begun()
    face_to_face(run, "gunboat-1", X_WINGS)
    assert run.attack(X_WINGS, "gunboat-1", "attack-ships").weapon == "fighters"


def test_f6_the_tie_advanced_is_heavy_and_hurts_ships_only_on_a_six():
    run = Blockade.begun(Entry(TIES, type="tie-advanced"))
    run.bring(REBEL, 4)
    assert run.battle.view(IMPERIAL).squadrons[TIES].speed == 24
    face_to_face(run, TIES, "transport-1")
    assert run.attack(TIES, "transport-1", "attack-ships", 6, 5, 5, 4).damage == 1
    face_to_face(run, TIES, X_WINGS)
    assert run.attack(X_WINGS, TIES, "dogfights", 4, 4, 5).kills == 1
    assert run.attack(TIES, X_WINGS, "dogfights", 5, 5).kills == 2


def test_f6_vader_moves_36_and_fires_class_one_beams():
    run = Blockade.begun()
    run.bring(IMPERIAL, 1)
    face_to_face(run, "vader", "falcon")
    assert run.until("jedi-move", IMPERIAL).squadrons[0].reach == 36
    assert run.fire("vader", "falcon", "beam-1-1", 4).damage == 1


def test_f7_fighters_and_guns_take_one_off_against_the_falcon():
    run = Blockade.begun()
    face_to_face(run, TIES, "falcon")
    assert run.attack(TIES, "falcon", "attack-ships", 4, 4, 5).damage == 1
    face_to_face(run, "gunboat-1", "falcon")
    assert run.fire("gunboat-1", "falcon", "emp-2-1", 4, 5).hits == 1


def test_f7_a_missile_takes_one_off_each_damage_die():
    launcher = ShipDesign(name="Gunboat", mass=20, thrust=4, systems=(Fitting("fire-control"), Fitting("missile")))
    run = Blockade.begun(ships=(launcher,))
    face_to_face(run, "gunboat-1", "falcon")
    run.roll("heavy-missiles-strike", 3, 4)
    run.answer("orders", IMPERIAL, Orders((ShipOrder("gunboat-1", actions=(Action("fire-missile", "missile-1"),)),)))
    run.end_turn()
    damage = run.piece("falcon").damage
    assert damage.armour + damage.boxes == 5


def test_f7_each_of_the_falcons_beams_fires_in_one_mode_a_turn():
    run = Blockade.begun()
    face_to_face(run, TIES, "falcon")
    run.put("gunboat-1", x=40, y=2)
    run.answer("attack", IMPERIAL, {"kind": "attack", "attacks": [{"attacker": TIES, "target": "falcon"}]})
    assert run.fire("falcon", TIES, "beam-1-1", 5, phase="point-defence").kills == 1
    targets = {target.id: target for target in run.until("fire", REBEL, "fire").ships[0].targets}
    assert [bearing.weapon for bearing in targets["gunboat-1"].weapons] == ["beam-1-2"]
