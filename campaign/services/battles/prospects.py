"""The size, odds and stakes of open battles. Show them only to those who see behind the fog."""

from collections.abc import Iterable
from functools import lru_cache
from uuid import UUID

from campaign.models.battles import Battle
from campaign.models.packing import unpack
from campaign.services.battles.battles import frozen_battle
from campaign.services.battles.ground_packs import likely_pack
from campaign.services.snapshots import head_world
from campaign.strategy.prospects import Prospect, ground_prospect, rough_odds, space_prospect
from campaign.strategy.state.engagements import SpaceBattle, ZoneBattle
from campaign.strategy.world import World


def prospect_of(battle: Battle, world: World | None = None) -> Prospect:
    """Give the campaign's head `world` if it is at hand."""
    world = world or head_world(battle.campaign)
    frozen = frozen_battle(battle)
    odds = _odds(battle.kind, bytes(battle.setup))
    if isinstance(frozen, SpaceBattle):
        return space_prospect(world, frozen, odds)
    return ground_prospect(world, frozen, likely_pack(battle, frozen.battle), odds)


def prospects_of(battles: Iterable[Battle]) -> dict[UUID, Prospect]:
    """For battles of one campaign, whose world is read only once."""
    rows = list(battles)
    world = head_world(rows[0].campaign) if rows else None
    return {row.id: prospect_of(row, world) for row in rows}


@lru_cache(maxsize=256)
def _odds(kind: str, setup: bytes) -> float:
    return rough_odds(unpack(setup, SpaceBattle) if kind == Battle.Kind.SPACE else unpack(setup, ZoneBattle))
