"""Playing whole turns with no site: the engine fights in space, and the quick result settles the ground."""

from campaign.strategy.engagements import SpaceBattle
from campaign.strategy.turn import apply_results, close_turn, open_battles, resolve_orders
from groundbridge.quick import quick_result, resolve_boarding
from spacebattle import Dice, fight


def settle(battle):
    if isinstance(battle, SpaceBattle):
        return fight(battle.setup, battle.seed, boarding=resolve_boarding)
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
