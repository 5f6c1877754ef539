"""What it takes for a fleet to take a world (C22)."""

from campaign.strategy.settings import CampaignRules
from campaign.strategy.state.starmap import Planet

_POINTS_AN_FTP_OF_INCOME = 3


def resistance(planet: Planet, rules: CampaignRules) -> int:
    """The points of armed ships that a world gives in to, before its bases are counted."""
    return max(1, rules.least_armed_points, _POINTS_AN_FTP_OF_INCOME * planet.income)
