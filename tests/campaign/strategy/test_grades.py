import pytest

from campaign.strategy.events import GroundBattleFought
from campaign.strategy.orders import Land
from groundbridge.result import GroundResult
from groundbridge.settings import GroundRules
from groundbridge.troops.units import total_sgp
from tests.campaign.strategy.game import HERO, SQUAD, Game

NORTH = "cedar-north"


def siege():
    game = Game(ground=GroundRules())
    game.garrison("blue", NORTH, SQUAD, SQUAD, HERO)
    fleet = game.fleet("red", "cedar", "Victory", troops=[SQUAD] * 6)
    game.resolve(red=[Land(fleet=fleet.id, zone=NORTH)])
    return game, fleet


@pytest.mark.parametrize(("margin", "saved"), [("narrow", [1]), ("decisive", [1, 4, 4])])
def test_c30_a_side_that_wins_the_game_but_not_the_zone_gets_away(margin, saved):
    game, _ = siege()
    guards = {unit.id for unit in game.battle.battle.defender.units}
    game.result(GroundResult(winner="defender", margin=margin, holder="attacker", tolls=(0, 50)))
    (fought,) = game.told("blue", GroundBattleFought)
    assert (game.world.holder(NORTH), fought.winner, fought.lost_the_game) == ("red", 0, True)
    game.close()
    home = [unit for one in game.world.garrisons.values() if one.faction == "blue" for unit in one.troops]
    assert sorted(unit.strength for unit in home if unit.id in guards) == saved
    assert not game.world.prisoners


def test_c30_an_army_that_is_held_off_pays_its_toll_and_is_not_routed():
    game, fleet = siege()
    before = game.battle.battle.attacker.sgp
    game.result(GroundResult(winner="defender", margin="decisive", tolls=(25, 0)))
    assert (game.world.holder(NORTH), total_sgp(game.now(fleet).troops)) == ("blue", before * 3 // 4)
