import pytest

from spacebattle import Attack, Attacks, IllegalAnswer
from spacebattle.scenarios.hoth.decisions import Entries, Entry
from spacebattle.scenarios.hoth.events import Reinforced
from tests.spacebattle.scenarios.blockade import IMPERIAL, REBEL, Blockade


def rows(run):
    return [event.row for event in run.battle.events if isinstance(event, Reinforced)]


def test_f1_the_empire_sets_up_first_and_both_sides_choose_types_and_speeds():
    run = Blockade()
    assert [decision.side for decision in run.battle.pending] == [IMPERIAL]
    assert len(run.battle.decision(IMPERIAL).pieces) == 4
    picket = Entry("gunboat-1", 48, 5, 2, 10), Entry("imperial-flight-3", type="tie-interceptor")
    run.battle.answer(IMPERIAL, Entries(picket))
    assert len(run.battle.decision(REBEL).pieces) == 3
    run.battle.answer(REBEL, Entries((Entry("falcon", y=40, velocity=18),)))
    view = run.battle.view(REBEL)
    falcon, gunboat = view.ships["falcon"], view.contacts["gunboat-1"]
    assert (falcon.x, falcon.y, falcon.course, falcon.velocity) == (72, 40, 9, 18)
    assert (gunboat.x, gunboat.y, gunboat.course, gunboat.velocity) == (48, 5, 2, 10)
    assert view.enemy_squadrons["imperial-flight-3"].speed == 36


@pytest.mark.parametrize(
    ("side", "entry", "why"),
    [
        (IMPERIAL, Entry("gunboat-1", x=48.5), "may enter: the picket zone"),
        (IMPERIAL, Entry("gunboat-1", x=float("nan")), "may enter: the picket zone"),
        (IMPERIAL, Entry("gunboat-1", velocity=11), "6 to 10, not 11"),
        (IMPERIAL, Entry("gunboat-1", course=13), "from 1 to 12"),
        (IMPERIAL, Entry("imperial-flight-1", type="x-wing"), "x-wing"),
        (IMPERIAL, Entry("falcon"), "falcon"),
        (REBEL, Entry("falcon", x=71), "may enter: the east edge"),
        (REBEL, Entry("falcon", velocity=5), "6 to 18, not 5"),
        (REBEL, Entry("rebel-flight-1", type="a-wing", torpedoes=True), "only X-wings and Y-wings"),
    ],
)
def test_f1_an_illegal_entry_changes_nothing(side, entry, why):
    run = Blockade()
    run.until("entry", side)
    before = run.battle.save()
    with pytest.raises(IllegalAnswer, match=why):
        run.battle.answer(side, Entries((entry,)))
    assert run.battle.save() == before


def test_f1_rebel_fighters_move_first_on_the_first_turn_only():
    run, first = Blockade.begun(), []
    for _ in range(2):
        while run.table.progress.phase != "move-fighters":
            run.skip()
        first.append(run.battle.pending[0].side)
        run.until("move", REBEL, "secondary-move")
        assert run.table.progress.initiative == REBEL
        run.end_turn()
    assert first == [REBEL, IMPERIAL]


@pytest.mark.parametrize(
    ("side", "faces", "ship", "flights"),
    [
        (REBEL, [1], "luke", 0),
        (REBEL, [2], None, 2),
        (REBEL, [3], "corvette-1", 1),
        (REBEL, [4, 5, 6], "transport-1", 1),
        (REBEL, [10, 11, 12], None, 1),
        (IMPERIAL, [1], "vader", 0),
        (IMPERIAL, [2], "executor", 1),
        (IMPERIAL, [3], "destroyer-1", 2),
        (IMPERIAL, [4, 5], "gunboat-2", 0),
        (IMPERIAL, [6, 7, 8], "shuttle-1", 0),
        (IMPERIAL, [9, 10, 11, 12], None, 1),
    ],
)
def test_f2_each_face_brings_its_row_at_its_sides_edges(side, faces, ship, flights):
    edges = ["the east edge"] if side == REBEL else ["the west edge", "the north edge", "the south edge"]
    for face in faces:
        pieces = Blockade.begun().reinforce(side, face).pieces
        assert [options.piece for options in pieces if not options.types] == ([ship] if ship else [])
        assert sum(bool(options.types) for options in pieces) == flights
        assert all([area.name for area in options.areas] == edges for options in pieces)


def test_f2_a_row_that_is_used_up_is_rolled_again():
    run = Blockade.begun()
    run.bring(IMPERIAL, 2)
    assert run.reinforce(IMPERIAL, 2, 2, 4).pieces[0].piece == "gunboat-2"
    assert run.battle.log()[-1].text == "Imperial reinforcement: A gunboat."
    assert run.battle.log()[-1].dice == (2, 2, 4)


def test_f2_the_pool_holds_one_flight_of_each_type():
    run, offered = Blockade.begun(), []
    for kind in ("b-wing", "x-wing", "a-wing", "y-wing"):
        (options,) = run.reinforce(REBEL, 10).pieces
        offered.append(len(options.types))
        run.battle.answer(REBEL, Entries((Entry(options.piece, type=kind),)))
        run.end_turn()
    run.reinforce(REBEL, 12, 4)
    assert offered == [4, 3, 2, 1]
    assert rows(run)[-1] == "transport"


def test_f2_tied_sixes_bring_each_side_one_reinforcement():
    run = Blockade.begun()
    run.roll("initiative", 6, 6, 6, 2)
    run.roll("reinforcements", 6, 3)
    run.end_turn()
    assert rows(run) == ["shuttle", "corvette"]


def test_f2_without_reinforcements_the_empire_starts_with_its_captors():
    run = Blockade.begun(reinforcements=False)
    run.roll("initiative", 6, 1)
    run.end_turn()
    assert rows(run) == []
    assert list(run.battle.view(IMPERIAL).ships) == ["gunboat-1", "destroyer-1", "shuttle-1"]


@pytest.mark.parametrize("face", [7, 8, 9])
def test_f3_the_ion_blast_is_three_emp_dice_at_any_range(face):
    run = Blockade.begun(reinforcements=True)
    run.bring(IMPERIAL, 3)
    run.reinforce(REBEL, face)
    run.roll("reinforcements", 5, 4, 1, 6)
    run.battle.answer(REBEL, Attacks((Attack("ion-cannon", "destroyer-1", "tractor-beam-1"),)))
    (blast,) = run.shots("ion-cannon")
    assert (blast.dice, blast.hits) == ((5, 4, 1), 1)
    assert run.piece("destroyer-1").damage.is_out("tractor-beam-1")
    assert run.piece("destroyer-1").damage.boxes == 0
