"""Quantities, rally points, refills and the warning of a stronger enemy (C26)."""

import pytest

from campaign.strategy.events import Rallying, TroopsHeldUp
from campaign.strategy.orders import (
    BuildBase,
    BuildShip,
    BuildSquadron,
    Hold,
    Move,
    Pursue,
    Refill,
    SetRally,
    SetStance,
    check_order,
    planned_view,
)
from campaign.strategy.orders.advice import warnings
from campaign.strategy.wording import Names, tell
from groundbridge.troops.units import total_sgp
from tests.campaign.strategy.game import SQUAD, Game


@pytest.fixture
def game():
    return Game()


def test_c26_a_quantity_costs_and_builds_what_as_many_orders_would(game):
    host = game.base("red", "alder-north")
    view = game.view("red")
    for kind, fields in (
        (BuildShip, {"system": "alder", "design": "Corvette"}),
        (BuildBase, {"zone": "alder-south", "design": "Listening post"}),
        (BuildSquadron, {"host": host.id, "design": "TIE"}),
    ):
        batch = kind(**fields, name="Wasp", count=2)
        plan = planned_view(view, [batch])
        assert plan == planned_view(view, [kind(**fields, name="Wasp 1"), kind(**fields, name="Wasp 2")])
        assert f"for {1000 - plan.me.treasury} FTP" in check_order(view, batch)


def test_c26_a_quantity_is_built_whole_or_not_at_all(game):
    order = BuildShip(system="alder", design="Cruiser", count=20)
    assert game.refusal("red", order).startswith("only ")
    assert planned_view(game.view("red"), [order]) == game.view("red")


def test_c26_new_ships_sail_to_the_rally_point_and_join_the_fleet_there(game):
    main = game.fleet("red", "cedar", "Cruiser")
    game.play(red=[BuildShip(system="alder", design="Corvette", name="Old")])
    batch = BuildShip(system="alder", design="Corvette", count=2)
    game.play(red=[SetRally(system="alder", to="cedar"), batch, BuildShip(system="alder", design="Monitor")])
    (news,) = game.told("red", Rallying)
    assert "is bound for its rally point, Cedar" in tell(news, Names(game.view("red"))).text
    game.play()
    assert len(game.now(main).ships) == 3
    (reserve,) = game.world.fleets_by_system()["alder"]
    assert [ship.design.name for ship in reserve.ships] == ["Corvette", "Monitor"]
    game.play(red=[SetRally(system="alder"), batch])
    assert len(game.now(reserve).ships) == 4


def test_c26_another_course_ends_a_rally(game):
    game.fleet("red", "alder", "Cruiser")
    game.play(red=[SetRally(system="alder", to="cedar"), BuildShip(system="alder", design="Corvette")])
    (fresh,) = (fleet for fleet in game.world.fleets.values() if fleet.route)
    game.play(red=[Hold(fleet=fresh.id)])
    assert (game.now(fresh).system, game.now(fresh).rally_point) == ("alder", None)
    assert game.refusal("red", SetRally(system="birch", to="cedar")) == "you have no shipyard at Birch"


@pytest.mark.parametrize(("sails", "aboard", "ashore"), [(False, 2000, 600), (True, 400, 2200)])
def test_c26_a_refill_loads_the_spare_troops_and_its_recruits_board_if_it_waits(game, sails, aboard, ashore):
    game.garrison("red", "alder-north", *[SQUAD] * 5)
    fleet = game.fleet("red", "alder", "Transport")
    written = [Refill(ship=fleet.ships[0].id, sgp=2000, recruits=SQUAD), *[Move(fleet=fleet.id, to="birch")] * sails]
    assert ("recruits-left" in [slip.code for slip in warnings(game.view("red"), written)]) == sails
    game.play(red=written)
    assert (total_sgp(game.now(fleet).troops), total_sgp(game.troops_in("alder-north"))) == (aboard, ashore)
    assert [event.cause for event in game.told("red", TroopsHeldUp)] == ["no-transport"] * sails


def test_c26_a_refill_that_can_do_nothing_says_why(game):
    home, away = (game.fleet("red", system, "Transport", troops=[SQUAD]).ships[0] for system in ("alder", "birch"))
    assert game.refusal("red", Refill(ship=home.id)) == "Alder has no troops to spare that fit"
    assert game.refusal("red", Refill(ship=home.id, sgp=200, recruits=SQUAD)).endswith("is already full")
    assert game.refusal("red", Refill(ship=away.id)).startswith("you hold no zone at Birch")


def test_c26_a_fleet_set_to_fight_is_warned_of_a_known_stronger_one(game):
    game.garrison("red", "dune-north")
    enemy = game.fleet("blue", "dune", "Cruiser", "Corvette")
    game.fleet("blue", "void", "Victory", "Victory")
    fleet, consort = (game.fleet("red", "alder", "Cruiser") for _ in range(2))
    view, move = game.view("red"), Move(fleet=fleet.id, to="dune")

    def warned(*written):
        return [slip.fleet for slip in warnings(view, written) if slip.code == "outmatched"]

    assert warned(move) == warned(Pursue(fleet=fleet.id, target=enemy.id)) == [fleet.id]
    assert warned(move, SetStance(fleet=fleet.id, stance="withdraw")) == []
    assert warned(move, Move(fleet=consort.id, to="dune")) == []
    assert warned(Move(fleet=fleet.id, to="void")) == []
