import pytest

from campaign.strategy.events import FleetMoved, FleetPassed, MetOnLane, Overrun, OverrunRecord
from campaign.strategy.orders import Hold, Move, Pursue
from campaign.strategy.turn import fight_by_engine
from spacebattle.catalogue import starter_designs
from spacebattle.results.result import BattleResult, ShipOutcome
from tests.campaign.strategy.game import Game


@pytest.fixture
def game():
    return Game()


def go(fleet, to, **more):
    return [Move(fleet=fleet.id, to=to, **more)]


def test_c2_a_fleet_jumps_as_far_as_its_factions_navigation_range(game):
    red, blue = game.fleet("red", "alder", "Cruiser"), game.fleet("blue", "elm", "Cruiser")
    assert game.view("red").fleet_figures[red.id].reach == ("birch", "cedar", "void")
    assert game.view("blue").fleet_figures[blue.id].reach == ("birch", "cedar", "dune", "void")


def test_c5_a_route_continues_over_turns_with_no_new_orders(game):
    fleet = game.fleet("red", "alder", "Cruiser")
    game.play(red=go(fleet, "dune", via=("void",)))
    assert game.now(fleet).system == "void"
    game.play()
    assert [(moved.path, moved.halt) for moved in game.told("red", FleetMoved)] == [
        (("alder", "birch", "void"), "under-way"),
        (("void", "cedar", "dune"), "arrived"),
    ]


def test_c5_hold_gives_up_a_route(game):
    fleet = game.fleet("red", "alder", "Cruiser")
    game.play(red=go(fleet, "elm"))
    game.play(red=[Hold(fleet=fleet.id)])
    assert (game.now(fleet).system, game.now(fleet).route) == ("cedar", ())


def test_c5_ships_with_no_hyperdrive_stay_behind(game):
    fleet = game.fleet("red", "alder", "Cruiser", "Monitor")
    game.play(red=go(fleet, "birch"))
    where = {one.name: (one.system, one.ships[0].design.name) for one in game.world.fleets.values()}
    assert where == {"Red 1": ("birch", "Cruiser"), "Red 1 stragglers": ("alder", "Monitor")}


def test_c5_fleets_that_arrive_together_meet_once(game):
    red, blue = game.fleet("red", "birch", "Cruiser"), game.fleet("blue", "dune", "Cruiser")
    game.resolve(red=go(red, "dune"), blue=go(blue, "alder"))
    assert game.battle.system == game.now(red).system == game.now(blue).system == "cedar"


def test_c5_a_fleet_cannot_pass_through_an_enemy(game):
    red = game.fleet("red", "alder", "Cruiser")
    game.fleet("blue", "birch", "Cruiser")
    game.resolve(red=go(red, "cedar"))
    assert (game.battle.system, game.now(red).route) == ("birch", ("cedar",))


def test_c5_a_faster_fleet_cannot_overtake_an_enemy_unmet(game):
    red, blue = game.fleet("red", "dune", "Cruiser"), game.fleet("blue", "elm", "Cruiser")
    game.resolve(red=go(red, "birch"), blue=go(blue, "alder"))
    assert game.battle.system == "birch"


def test_c5_fleets_that_swap_places_meet_where_the_lighter_started(game):
    red, blue = game.fleet("red", "birch", "Cruiser", "Cruiser"), game.fleet("blue", "cedar", "Cruiser")
    game.resolve(red=go(red, "cedar"), blue=go(blue, "birch"))
    assert game.battle.system == "cedar"


def test_c5_a_die_decides_where_equal_fleets_meet():
    places = set()
    for seed in range(8):
        game = Game(seed=seed)
        red, blue = game.fleet("red", "birch", "Cruiser"), game.fleet("blue", "cedar", "Cruiser")
        game.resolve(red=go(red, "cedar"), blue=go(blue, "birch"))
        (meeting,) = game.told("red", MetOnLane)
        assert game.battle.system == ("birch" if meeting.die <= 3 else "cedar")
        places.add(game.battle.system)
    assert places == {"birch", "cedar"}


def test_c5_five_times_the_points_overruns_a_picket_which_gets_out_of_the_way(game):
    red = game.fleet("red", "alder", *["Cruiser"] * 5)
    picket = game.fleet("blue", "birch", "Cruiser", stance="stand-off")
    game.play(red=go(red, "cedar"))
    assert game.now(red).system == "cedar"
    assert game.now(picket).system in ("alder", "void")
    assert [event.fought for event in game.told("blue", Overrun)] == [False]


def test_c5_four_times_the_points_does_not(game):
    red = game.fleet("red", "alder", *["Cruiser"] * 4)
    game.fleet("blue", "birch", "Cruiser")
    game.resolve(red=go(red, "cedar"))
    assert game.battle.system == "birch"


def test_c5_a_picket_that_stands_is_fought_at_once(game):
    red, picket = game.fleet("red", "alder", *["Cruiser"] * 5), game.fleet("blue", "birch", "Corvette")
    sunk = BattleResult(winner="Red", ships=(ShipOutcome(id=picket.ships[0].id, fate="destroyed"),))
    game.play(red=go(red, "cedar"), fight=lambda setup, seed: sunk)
    assert (game.now(red).system, game.now(picket)) == ("cedar", None)
    assert not game.told("red", OverrunRecord)


@pytest.mark.parametrize("seed", range(3))
def test_c5_the_engine_gives_an_overrun_to_the_larger_force(seed):
    game, line_cruiser = Game(seed=seed), starter_designs("empire").ship("Strike Cruiser")
    red = game.fleet("red", "alder", *[line_cruiser] * 5)
    game.fleet("blue", "birch", line_cruiser)
    game.play(red=go(red, "cedar"), fight=fight_by_engine)
    (record,) = (event for event in game.events if isinstance(event, OverrunRecord))
    assert record.result.winner == "Red"


def test_c5_an_overrun_that_is_beaten_ends_the_voyage(game):
    red, picket = game.fleet("red", "alder", *["Cruiser"] * 5), game.fleet("blue", "birch", "Corvette")
    game.play(red=go(red, "cedar"), fight=lambda setup, seed: BattleResult(winner="Blue"))
    assert (game.now(red).system, game.now(red).route, game.now(picket).system) == ("alder", (), "birch")


def test_c5_a_pursuer_follows_its_quarry_wherever_it_goes(game):
    red, blue = game.fleet("red", "cedar", "Cruiser"), game.fleet("blue", "dune", "Cruiser")
    game.garrison("blue", "cedar-north")
    game.resolve(red=go(red, "alder"), blue=[Pursue(fleet=blue.id, target=red.id)])
    assert (game.battle.system, game.now(blue).pursuing) == ("alder", None)


def test_c5_only_a_fleet_in_sight_can_be_pursued(game):
    red, blue = game.fleet("red", "birch", "Cruiser"), game.fleet("blue", "dune", "Cruiser")
    assert game.refusal("red", Pursue(fleet=red.id, target=blue.id)) == "you can see no such hostile fleet"


def test_c5_a_pursuit_ends_when_the_quarry_is_lost_from_sight(game):
    red, blue = game.fleet("red", "alder", "Cruiser"), game.fleet("blue", "birch", "Cruiser")
    game.garrison("red", "birch-north")
    game.play(red=[Pursue(fleet=red.id, target=blue.id)], blue=go(blue, "elm"))
    assert (game.now(red).system, game.now(red).pursuing) == ("cedar", None)
    assert game.told("red", FleetMoved)[-1].halt == "lost-trail"


def test_c14_a_fleet_and_a_world_that_it_flies_past_notice_each_other(game):
    red = game.fleet("red", "alder", "Cruiser")
    game.garrison("blue", "birch-south")
    game.play(red=go(red, "cedar"))
    assert game.view("red").known_holder("birch-south") == "blue"
    assert [(seen.system, seen.ships) for seen in game.told("blue", FleetPassed)] == [("birch", 1)]
