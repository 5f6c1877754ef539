import pytest

from campaign.strategy.advice import warnings
from campaign.strategy.orders import Bombard, Land, Move, Scrap, describe_order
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
    game.fleet("blue", "birch", "Cruiser")
    fleet = game.fleet("red", "alder", "Cruiser")
    game.play()

    def codes(to):
        return [slip.code for slip in warnings(game.view("red"), [Move(fleet=fleet.id, to=to)]) if slip.fleet]

    assert (codes("cedar"), codes("birch")) == (["enemy-on-route"], [])
