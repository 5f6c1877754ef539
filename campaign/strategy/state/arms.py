"""Which ships are armed, and whether there are enough of them to command a system (C19)."""

from collections.abc import Iterable

from campaign.strategy.settings import CampaignRules
from campaign.strategy.state import figures
from campaign.strategy.state.forces import Fleet


def armed_points(fleets: Iterable[Fleet], rules: CampaignRules) -> int:
    ships = (ship for fleet in fleets for ship in fleet.ships)
    return sum(figures.ship_points(ship, rules) for ship in ships if figures.is_armed(ship, rules))


def in_strength(fleets: Iterable[Fleet], rules: CampaignRules) -> bool:
    """Whether these fleets together can blockade, hold an orbit, stop a fleet and escort the unarmed."""
    points = 0
    for ship in (ship for fleet in fleets for ship in fleet.ships):
        if figures.is_armed(ship, rules):
            points += figures.ship_points(ship, rules)
        if points >= rules.least_armed_points:
            return True
    return False
