"""Which ships are armed, and whether there are enough of them to command a system (C19)."""

from collections.abc import Iterable
from itertools import accumulate

from campaign.strategy.settings import CampaignRules
from campaign.strategy.state import figures
from campaign.strategy.state.forces import Fleet, Ship


def armed_points(fleets: Iterable[Fleet], rules: CampaignRules) -> int:
    """Only warships count, or one gun would make a navy of any freighter."""
    return sum(_points(ship, rules) for fleet in fleets for ship in fleet.ships)


def in_strength(fleets: Iterable[Fleet], rules: CampaignRules) -> bool:
    """Whether these fleets together can stop a fleet, deny an orbit and escort the unarmed."""
    totals = accumulate(_points(ship, rules) for fleet in fleets for ship in fleet.ships)
    return any(total >= rules.least_armed_points for total in totals)


def in_command(fleets: Iterable[Fleet], rules: CampaignRules) -> bool:
    """Whether they can blockade, invade and score, which also takes the will to stay and fight for it."""
    return in_strength((fleet for fleet in fleets if not rules.least_armed_points or _stands(fleet)), rules)


def _stands(fleet: Fleet) -> bool:
    return fleet.stance != "withdraw" or any(landing.forced for landing in fleet.landings)


def _points(ship: Ship, rules: CampaignRules) -> int:
    return figures.ship_points(ship, rules) if ship.design.hull == "warship" and figures.is_armed(ship, rules) else 0
