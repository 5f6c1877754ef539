"""Playing whole turns with no site: the engine fights in space, and the quick result settles the ground."""

from campaign.strategy.state.engagements import SpaceBattle
from campaign.strategy.turn import apply_results, close_turn, fight_by_engine, open_battles, resolve_orders
from groundbridge.quick import quick_result
from spacebattle import Dice
from tests.campaign.strategy.chance import chance_result


def settle(battle):
    """Chance stands in for the table where the engine cannot fight a ship."""
    if isinstance(battle, SpaceBattle):
        return (chance_result if battle.table_only else fight_by_engine)(battle.setup, battle.seed)
    return quick_result(battle.battle, Dice(battle.seed))


def play_turn(world, orders, seed):
    """The next world, the turn's events and its battles."""
    world, events = resolve_orders(world, orders, seed)
    fought = []
    while battles := open_battles(world):
        world, news = apply_results(world, {battle.key: settle(battle) for battle in battles})
        events, fought = events + news, fought + battles
    world, news = close_turn(world, seed)
    return world, events + news, fought
