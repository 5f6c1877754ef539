import pytest

from campaign.strategy.advice import warnings
from campaign.strategy.orders import Bombard, Land, Scrap, describe_order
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
