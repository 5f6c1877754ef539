"""Telling each faction of the worlds that it has newly scouted (C23)."""

from campaign.strategy.events import WorldScouted
from campaign.strategy.state.factions import NEUTRAL
from campaign.strategy.steps.log import Log
from campaign.strategy.world import World


def report_surveys(before: World, after: World, log: Log) -> None:
    if not after.rules.optional.hidden_worth:
        return
    capitals = {faction.capital for faction in after.factions.values()}
    for key in sorted(before.factions.keys() - {NEUTRAL}):
        for system in sorted(after.knowledge[key].sightings.keys() - before.knowledge[key].sightings.keys()):
            if system not in capitals and (planet := after.starmap.system(system).planet):
                log.tell(WorldScouted(faction=key, system=system, income=planet.income))
