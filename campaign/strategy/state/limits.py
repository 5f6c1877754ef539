"""How large a world may be, by whichever door it is made or changed."""

from collections.abc import Iterator

from campaign.strategy.presets.own_maps import MOST_LANES
from campaign.strategy.setup.mapgen import MOST_FACTIONS, MOST_SYSTEMS
from campaign.strategy.state.factions import NEUTRAL
from campaign.strategy.world import World
from groundbridge.troops.catalogue import MOST_TYPES
from tabletop.errors import InputError


def check_limits(world: World, before: World | None = None) -> None:
    """Raise `InputError` if the world is past a limit. One that was past it `before` may stay so, but not grow."""
    had = {what: count for what, count, _ in _sizes(before)} if before else {}
    for what, count, most in _sizes(world):
        if count > max(most, had.get(what, 0)):
            raise InputError(f"a campaign has at most {most:,} {what}, not {count:,}")


def _sizes(world: World) -> Iterator[tuple[str, int, int]]:
    yield "factions", len(world.factions.keys() - {NEUTRAL}), MOST_FACTIONS
    yield "systems", len(world.starmap.systems), MOST_SYSTEMS
    yield "lanes", len(world.starmap.lanes), MOST_LANES
    yield "unit types", len(world.troop_types), MOST_TYPES
