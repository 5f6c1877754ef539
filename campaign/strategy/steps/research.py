"""Advances that are paid for are made as the turn closes (C28)."""

from campaign.strategy.events import Discovered
from campaign.strategy.state.factions import including
from campaign.strategy.steps.log import Log
from campaign.strategy.world import World


def make_advances(world: World, log: Log) -> None:
    for key, faction in sorted(world.factions.items()):
        for advance in world.advances_on_offer:
            if faction.research.get(advance.id, 0) >= advance.cost:
                surplus = faction.research.pop(advance.id) - advance.cost
                log.pay(faction, "refund", surplus, f"research into {advance.name}")
                faction.advances = including(faction.advances, advance.id)
                log.tell(Discovered(faction=key, name=advance.name, unlocks=advance.unlocks))
