"""Giving the fighting that is still open the dice of new seeds (C17)."""

from collections.abc import Mapping

from msgspec.structs import replace

from campaign.strategy.state.streams import stream_seed
from campaign.strategy.world import World, clone


def reseeded(world: World, seeds: Mapping[int, str]) -> World:
    """The world as if each open engagement had begun under the seed that `seeds` gives for its turn."""
    world = clone(world)
    for engagement in world.engagements.values():
        seed, system = seeds[engagement.turn], engagement.system
        if seed == engagement.seed:
            continue
        engagement.seed = seed
        if space := engagement.space:
            engagement.space = replace(space, seed=stream_seed(seed, system, f"battle {space.key}"))
        for key, zone in engagement.ground.items():
            battle = replace(zone.battle, seed=stream_seed(seed, system, f"briefing {key}"))
            engagement.ground[key] = replace(zone, battle=battle, seed=stream_seed(seed, system, f"battle {key}"))
    return world
