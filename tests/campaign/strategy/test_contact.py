import pytest

from campaign.strategy.events import Contact, Lost, StrikeNews
from campaign.strategy.orders import (
    BreakAlliance,
    KeepEndurance,
    LaunchProbe,
    Move,
    SetDoctrine,
    SetStance,
    Strike,
    TransferSquadron,
)
from campaign.strategy.setup import building
from spacebattle.results.result import SquadronOutcome
from tests.campaign.strategy.game import Game, marked


@pytest.fixture
def game():
    return Game()


@pytest.mark.parametrize("blue_stance", ["fight", "stand-off"])
def test_c7_a_side_that_fights_gets_its_battle(game, blue_stance):
    game.fleet("red", "cedar", "Cruiser")
    game.fleet("blue", "cedar", "Cruiser", stance=blue_stance)
    game.resolve()
    assert game.battle.system == "cedar"


@pytest.mark.parametrize(
    ("red_stance", "blue_stance", "staying"),
    [("stand-off", "stand-off", 2), ("stand-off", "withdraw", 1), ("withdraw", "withdraw", 0)],
)
def test_c7_with_no_will_to_fight_those_who_withdraw_leave(game, red_stance, blue_stance, staying):
    game.fleet("red", "cedar", "Cruiser", stance=red_stance)
    game.fleet("blue", "cedar", "Cruiser", stance=blue_stance)
    game.play()
    assert len(game.world.fleets_by_system().get("cedar", [])) == staying


def test_c7_a_runner_is_caught_only_on_a_six():
    dice = set()
    for seed in range(24):
        game = Game(seed=seed)
        game.fleet("red", "cedar", "Cruiser")
        game.fleet("blue", "cedar", "Cruiser", stance="withdraw")
        game.resolve()
        (contact,) = game.told("blue", Contact)
        assert bool(game.battles) == (contact.chase_die == 6)
        dice.add(contact.chase_die)
    assert {1, 6} <= dice


def test_c7_ships_that_cannot_jump_are_left_to_fight_when_their_fleet_runs():
    game = Game(catch_on=7)
    game.fleet("red", "cedar", "Cruiser")
    game.fleet("blue", "cedar", "Cruiser", "Monitor", stance="withdraw")
    game.resolve()
    assert [ship.design.name for ship in game.battle.setup.sides[0].ships] == ["Monitor"]


def test_c7_the_captain_gets_the_break_off_point_and_doctrine_of_the_heaviest_fleet(game):
    game.fleet("red", "cedar", "Corvette")
    main = game.fleet("red", "cedar", "Victory")
    game.fleet("blue", "cedar", "Cruiser")
    stance = SetStance(fleet=main.id, stance="fight", break_off_percent=30)
    game.resolve(red=[stance, SetDoctrine(fleet=main.id, priority="transports")])
    doctrine = game.battle.setup.sides[1].doctrine
    assert (doctrine.break_off_percent, doctrine.priority) == (30, "transports")


def three_sides(game):
    game.join("Green")
    return [game.fleet(faction, "cedar", "Cruiser") for faction in ("red", "blue", "green")]


def test_c7_allies_fight_as_one_side(game):
    three_sides(game)
    building.ally(game.world, "red", "green")
    game.resolve()
    assert game.battle.sides == (("blue",), ("green", "red"))
    assert game.battle.setup.sides[1].name == "Green and Red"


def test_c7_a_faction_allied_to_both_sides_stands_aside(game):
    three_sides(game)
    building.ally(game.world, "red", "green")
    building.ally(game.world, "blue", "green")
    game.resolve()
    assert game.battle.sides == (("blue",), ("red",))


def test_c7_three_enemies_fight_one_battle_at_a_time_so_no_ship_is_in_two(game):
    three_sides(game)
    game.resolve()
    (winner,), (loser,) = game.battle.sides
    assert game.told(winner, Contact)[0].pairing_die in (1, 2, 3)
    game.space(winner.title())
    (third,) = {"red", "blue", "green"} - {winner, loser}
    assert {side[0] for side in game.battle.sides} == {winner, third}
    game.space(third.title())
    game.close()
    assert [fleet.faction for fleet in game.world.fleets_by_system()["cedar"]] == [third]


def test_c7_three_sides_that_arrive_as_an_alliance_breaks_put_each_ship_in_one_battle(game):
    game.join("Green")
    building.ally(game.world, "red", "green")
    fleets = [game.fleet(*start, "Cruiser") for start in (("red", "birch"), ("green", "void"), ("blue", "dune"))]
    written = {fleet.faction: [Move(fleet=fleet.id, to="cedar")] for fleet in fleets}
    game.resolve(**written | {"red": [*written["red"], BreakAlliance(faction="green")]})
    game.close()
    game.resolve()
    assert sorted(map(sorted, game.battle.sides)) == [["blue"], ["green", "red"]]
    game.space(next(side.name for side in game.battle.setup.sides if side.name != "Blue"))
    game.close()
    game.resolve()
    assert sorted(game.battle.sides) == [("green",), ("red",)]


def test_c7_the_survivor_may_withdraw_before_the_next_battle(game):
    fleets = three_sides(game)
    game.resolve(**{one.faction: [SetStance(fleet=one.id, stance="fight", fights_on=False)] for one in fleets})
    fought = {side[0] for side in game.battle.sides}
    game.space(game.battle.setup.sides[0].name)
    game.close()
    assert {fleet.faction for fleet in game.world.fleets_by_system()["cedar"]} == {"red", "blue", "green"} - fought


def x_wings(game, zone="elm-north"):
    base = game.base("blue", zone, "X-Wing")
    return base, base.squadrons[0]


def test_x8_a_strike_flies_from_a_base_within_navigation_range(game):
    _, squadron = x_wings(game)
    carried = game.fleet("blue", "elm", "Carrier", squadrons=["X-Wing", "TIE"]).squadrons
    assert game.refusal("blue", Strike(squadron=squadron.id, target="birch")) is None
    assert game.refusal("blue", Strike(squadron=squadron.id, target="alder")) == "Alder is more than 3 jumps from Elm"
    assert "strikes fly from ground bases" in game.refusal("blue", Strike(squadron=carried[0].id, target="dune"))
    assert "no hyperdrives" in game.refusal("blue", Strike(squadron=carried[1].id, target="dune"))


def test_x8_by_a_setting_carriers_launch_strikes_too():
    game = Game(carriers_launch_strikes=True)
    squadron = game.fleet("blue", "elm", "Carrier", squadrons=["X-Wing"]).squadrons[0]
    assert game.refusal("blue", Strike(squadron=squadron.id, target="dune")) is None


def test_c6_a_strike_joins_the_battle_at_its_target_already_in_flight(game):
    _, squadron = x_wings(game)
    game.fleet("red", "cedar", "Cruiser")
    game.fleet("blue", "cedar", "Corvette")
    game.resolve(blue=[Strike(squadron=squadron.id, target="cedar"), KeepEndurance(squadron=squadron.id)])
    (entry,) = game.battle.setup.sides[0].squadrons
    assert (entry.id, entry.home, entry.keeps_reserve) == (squadron.id, None, True)


def test_c6_a_strike_never_holds_an_orbit(game):
    _, squadron = x_wings(game)
    red = game.fleet("red", "birch", "Cruiser")
    game.resolve(red=[Move(fleet=red.id, to="cedar")], blue=[Strike(squadron=squadron.id, target="cedar")])
    game.space(None)
    game.close()
    assert game.now(red).system == "cedar"


def test_x8_a_strike_is_away_for_the_next_turn_too_and_its_bay_stays_reserved(game):
    base, squadron = x_wings(game)
    spare = game.fleet("blue", "elm", "Carrier", squadrons=["TIE", "TIE"]).squadrons
    game.play(blue=[Strike(squadron=squadron.id, target="cedar")])
    assert game.refusal("blue", Strike(squadron=squadron.id, target="dune")).endswith("is away on a strike")
    transfers = [TransferSquadron(squadron=one.id, host=base.id) for one in spare]
    assert game.refusal("blue", *transfers).endswith("has no free bay")
    game.play()
    assert [one.id for one in game.ship(base).squadrons] == [squadron.id]


@pytest.mark.parametrize("spare_bay", [True, False])
def test_x8_a_strike_whose_home_is_gone_takes_the_nearest_free_bay_or_is_lost(game, spare_bay):
    home, squadron = x_wings(game, "dune-north")
    refuge = game.base("blue", "elm-north", *([] if spare_bay else ["TIE", "TIE"]))
    game.fleet("red", "dune", "Cruiser")
    game.fleet("blue", "dune", "Corvette")
    game.resolve(blue=[Strike(squadron=squadron.id, target="cedar")])
    game.space("Red", marked(home, "destroyed"))
    game.close()
    game.play()
    assert (squadron.id in [one.id for one in game.ship(refuge).squadrons]) == spare_bay
    assert [loss.cause for loss in game.told("blue", Lost)] == ["battle", "no-bay"][: 2 - spare_bay]


def test_c10_a_strike_raids_the_bases_of_a_world_with_no_fleet(game):
    _, squadron = x_wings(game)
    fort = game.base("red", "cedar-south")
    game.resolve(blue=[Strike(squadron=squadron.id, target="cedar")])
    assert (game.battle.purpose, game.battle.setup.sides[0].doctrine.bombard) == ("raid", ("South",))
    game.space("Blue", marked(fort, "destroyed"), squadrons=(SquadronOutcome(id=squadron.id, fighters=4, endurance=0),))
    assert (game.ship(fort), game.world.strikes[squadron.id].squadron.fighters) == (None, 4)
    assert game.world.holder("cedar-south") == "red"


def test_c15_a_strike_turns_back_from_a_locked_system(game):
    base, squadron = x_wings(game)
    game.fleet("red", "cedar", "Cruiser")
    game.fleet("blue", "cedar", "Cruiser")
    game.resolve()
    game.close()
    game.resolve(blue=[Strike(squadron=squadron.id, target="cedar")])
    game.close()
    assert [news.news for news in game.told("blue", StrikeNews)] == ["turned-back", "home"]
    assert len(game.ship(base).squadrons) == 1


def test_x17_a_probe_shows_a_system_in_full_for_a_turn(game):
    scout = game.fleet("red", "birch", "Scout").ships[0]
    enemy = game.fleet("blue", "dune", "Cruiser")
    assert game.refusal("red", LaunchProbe(ship=scout.id, target="elm")) == "Elm is more than 2 jumps from Birch"
    game.play(red=[LaunchProbe(ship=scout.id, target="dune")])
    assert [ship.name for ship in game.view("red").enemies_at("dune")[0].ships] == [enemy.ships[0].name]
    assert game.refusal("red", LaunchProbe(ship=scout.id, target="dune")).endswith("has no hyperspace probe ready")
    game.play()
    assert "dune" not in game.view("red").in_sight
