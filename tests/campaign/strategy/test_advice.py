import pytest
from msgspec.structs import replace

from campaign.strategy.events import GroundOrdersLapsed, TroopsHeldUp
from campaign.strategy.orders import Bombard, Land, LiftOff, Merge, Move, Scrap, Split, describe_order
from campaign.strategy.orders.advice import warnings
from tests.campaign.strategy.game import SQUAD, Game

NORTH = "cedar-north"


@pytest.mark.parametrize(
    ("forced", "bombards", "warned"), [(False, False, True), (False, True, False), (True, True, True)]
)
def test_x20_troops_with_no_shuttle_are_warned_of_a_base_that_will_still_be_standing(forced, bombards, warned):
    game = Game()
    game.base("blue", NORTH)
    fleet = game.fleet("red", "cedar", "Transport", "Victory", troops=[SQUAD] * 2)
    game.play()
    orders = [Land(fleet=fleet.id, zone=NORTH, forced=forced), *[Bombard(fleet=fleet.id, zones=(NORTH,))] * bombards]
    slips = [slip.message for slip in warnings(game.view("red"), orders) if slip.code == "no-shuttles"]
    assert ["400 SGP" in message for message in slips] == [True] * warned


def test_c4_a_scrap_order_says_what_it_will_pay():
    game = Game()
    (ship,) = game.fleet("red", "alder", "Cruiser").ships
    words = describe_order(game.view("red"), Scrap(target=ship.id))
    before = game.treasury("red")
    game.resolve(red=[Scrap(target=ship.id)])
    assert game.treasury("red") > before
    assert words == f"Scrap {ship.name}, for {game.treasury('red') - before} FTP."


def test_c5_an_enemy_in_sight_on_the_way_is_pointed_out_but_not_one_at_the_end():
    game = Game()
    game.garrison("red", "birch-north")
    game.fleet("blue", "birch", "Corvette")
    fleet = game.fleet("red", "alder", "Cruiser")
    game.play()

    def codes(to):
        return [slip.code for slip in warnings(game.view("red"), [Move(fleet=fleet.id, to=to)]) if slip.fleet]

    assert (codes("cedar"), codes("birch")) == (["enemy-on-route"], [])


@pytest.mark.parametrize(
    ("order", "ships", "warning"),
    [
        (lambda fleet: Land(fleet=fleet, zone="elm-north"), [0], "has no troops aboard for it"),
        (lambda fleet: Bombard(fleet=fleet, zones=("elm-north",)), [1], "has nothing left to do it with"),
        (lambda fleet: LiftOff(fleet=fleet, zone="dune-north"), [0, 1], "has no free troop spaces"),
    ],
)
def test_c10_a_ground_order_that_a_split_has_spoilt_is_pointed_out_and_then_reported(order, ships, warning):
    game = Game()
    game.garrison("red", "dune-north", SQUAD)
    fleet = game.fleet("red", "alder", "Transport", "Victory", "Scout", troops=[SQUAD])
    fleet.ships[2].design = replace(fleet.ships[2].design, troop_mass=0)
    given = order(fleet.id)
    game.play(red=[Move(fleet=fleet.id, to="dune" if isinstance(given, LiftOff) else "elm"), given])

    def spoilt(*orders):
        return [slip.message for slip in warnings(game.view("red"), orders) if slip.code == "spoilt-order"]

    split = Split(fleet=fleet.id, ships=tuple(fleet.ships[place].id for place in ships), name="Rear")
    assert (spoilt(), [warning in message for message in spoilt(split)]) == ([], [True])
    game.resolve(red=[split])
    assert len(game.told("red", TroopsHeldUp)) == 1


def test_c4_a_merge_says_that_it_ends_a_fleets_orders():
    game = Game()
    van = game.fleet("red", "alder", "Transport", name="Van", troops=[SQUAD])
    guard = game.fleet("red", "cedar", "Cruiser", name="Guard")
    game.play(red=[Move(fleet=van.id, to="elm"), Land(fleet=van.id, zone="elm-north")])
    merge = Merge(fleet=van.id, into=guard.id)
    assert describe_order(game.view("red"), merge) == "Merge Van into Guard, which ends the earlier orders of Van."
    game.play(red=[merge])
    assert [event.zones for event in game.told("red", GroundOrdersLapsed)] == [("elm-north",)]
