"""How much a shipyard can build at once (C25)."""

from campaign.strategy.settings import CampaignRules
from campaign.strategy.state import figures
from campaign.strategy.state.forces import Holdings
from campaign.strategy.state.starmap import Planet

_CAPITAL_TURNS, _OTHER_TURNS = 4, 2
"""A yard of no stated size holds the MASS that so many turns would build."""


def yard_size(planet: Planet, rules: CampaignRules, *, at_capital: bool) -> int:
    """A base that stands in for a shipyard has the size of an ordinary one."""
    if planet.shipyard and planet.yard_size:
        return planet.yard_size
    return figures.building_speed(rules) * (_CAPITAL_TURNS if at_capital and planet.shipyard else _OTHER_TURNS)


def mass_on_slips(holdings: Holdings, zone: str) -> int:
    ships = (build.ship for build in holdings.builds.values() if build.zone == zone and build.ship)
    return sum(ship.design.mass for ship in ships if ship.design.hull != "base")
