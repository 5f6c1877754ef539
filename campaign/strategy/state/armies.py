"""What a faction's troops cost to keep, and how many heroes it has (C20)."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from campaign.strategy.settings import CampaignRules
from campaign.strategy.state.engagements import Assault
from campaign.strategy.state.forces import Holdings
from groundbridge.troops.units import Unit


def troops_in_service(holdings: Holdings, faction: str, assaults: Iterable[Assault]) -> list[Unit]:
    """In its zones, aboard its ships, and in those of `assaults` that are its own."""
    units = [unit for held in holdings.garrisons.values() if held.faction == faction for unit in held.troops]
    units += [unit for fleet in holdings.fleets.values() if fleet.faction == faction for unit in fleet.troops]
    return units + [unit for assault in assaults if assault.faction == faction for unit in assault.units]


def troop_upkeep(sgp: int, rules: CampaignRules) -> int:
    return ceil(Fraction(sgp * rules.troop_upkeep_percent, 100 * rules.ground.sgp_per_ftp))


def heroes(holdings: Holdings, faction: str, assaults: Iterable[Assault] = ()) -> int:
    """Those being raised count, and so do prisoners, who may yet come home."""
    units = troops_in_service(holdings, faction, assaults)
    units += [unit for build in holdings.builds.values() if build.faction == faction for unit in build.troops]
    units += [one.unit for one in holdings.prisoners.values() if one.faction == faction and one.unit]
    return sum(unit.type.kind == "hero" for unit in units)
