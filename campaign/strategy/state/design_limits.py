"""The referee's limits on what may be built (C27). Ships that exist, or are laid down, are not touched."""

from campaign.strategy.settings import CampaignRules
from spacebattle.construction import system_label
from spacebattle.ships.designs import ShipDesign
from tabletop.errors import InputError


def why_barred(design: ShipDesign, rules: CampaignRules) -> str | None:
    least, what = (rules.least_base_mass, " for a base") if design.hull == "base" else (rules.least_mass, "")
    if design.mass < least:
        return f"{design.name} has MASS {design.mass}, and the least{what} in this campaign is {least}"
    for fitting in design.systems:
        if fitting.type in rules.banned_systems:
            return f"{design.name} has a system that this campaign bans: {system_label(fitting.type)}"
    return None


def require_allowed(design: ShipDesign | None, rules: CampaignRules) -> None:
    if design and (cause := why_barred(design, rules)):
        raise InputError(f"{cause} (C27).")
