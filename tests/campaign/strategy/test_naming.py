from campaign.strategy.orders import BuildTroops
from campaign.strategy.setup import building
from tests.campaign.strategy.game import SQUAD, Game


def names_in(game, zone):
    return [unit.name for unit in game.troops_in(zone)]


def test_no_two_starting_units_or_ships_of_a_faction_share_a_name():
    game = Game(garrison_limit=100_000)
    game.garrison("red", "alder-north", *[SQUAD] * 150)
    fleet = game.fleet("red", "alder", *["Cruiser"] * 250)
    assert len(set(names_in(game, "alder-north"))) < 150 and len({ship.name for ship in fleet.ships}) < 250
    building.finish(game.world)
    assert len(set(names_in(game, "alder-north"))) == 150 and len({ship.name for ship in fleet.ships}) == 250


def test_new_units_take_no_name_that_is_in_use_and_old_ones_keep_theirs():
    game = Game(garrison_limit=100_000)
    game.garrison("red", "alder-north", *[SQUAD] * 150)
    game.play()
    veterans = names_in(game, "alder-north")
    game.play(red=[BuildTroops(zone="alder-north", type=SQUAD, count=100)])
    assert names_in(game, "alder-north")[:150] == veterans
    assert len(set(names_in(game, "alder-north"))) == 250


def test_a_name_that_a_player_chose_twice_is_left_alone():
    game = Game()
    game.play(red=[BuildTroops(zone="alder-north", type=SQUAD, name="Guard")] * 2)
    assert names_in(game, "alder-north") == ["Guard", "Guard"]
