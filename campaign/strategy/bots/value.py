"""How much fight a design gives for its price."""

from collections.abc import Sequence
from fractions import Fraction

from campaign.strategy.presets.navies import first_wing, starting_price
from campaign.strategy.settings import CampaignRules
from campaign.strategy.state import figures
from spacebattle.construction import record_sheet
from spacebattle.ships.designs import ShipDesign, SquadronDesign

_GUN_POINTS_A_SQUADRON = 25
_SCREEN_WORTH = Fraction(2, 5)
"""What each screen adds to the punishment that a hull can take."""


def value_for_money(design: ShipDesign, squadrons: Sequence[SquadronDesign], rules: CampaignRules) -> Fraction:
    """Firepower times staying power, each for one FTP: by Lanchester's square law, what wins at equal cost."""
    sheet = record_sheet(design, rules.space)
    guns = figures.gun_points(design, rules) + _GUN_POINTS_A_SQUADRON * len(first_wing(design, squadrons, rules))
    staying_power = (sheet.hull_boxes + sheet.armour) * (1 + _SCREEN_WORTH * figures.screens(design, rules))
    return guns * staying_power / starting_price(design, squadrons, rules) ** 2
