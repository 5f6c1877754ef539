"""What a faction must research before it can buy something."""

from collections.abc import Collection, Iterable

from campaign.strategy.research.tree import Advance, Tree
from campaign.strategy.settings import CampaignRules
from groundbridge.troops.units import UnitType
from spacebattle.construction import record_sheet
from spacebattle.ships.designs import ShipDesign


def design_needs(design: ShipDesign, tree: Tree, known: Collection[str], rules: CampaignRules) -> list[Advance]:
    """The advances that it lacks for a design, given the ids of those `known`. A base has no hull size."""
    if not tree:
        return []
    sheet = record_sheet(design, rules.space)
    keys = [[one for one in tree if sheet.band in one.hulls and design.hull != "base"]]
    keys += [[one for one in tree if mount.type in one.systems] for mount in sheet.mounts]
    return _lacking(keys, known)


def troops_need(kind: UnitType, tree: Tree, known: Collection[str]) -> list[Advance]:
    return _lacking([[one for one in tree if kind.name in one.troops]], known)


def prerequisites(advance: Advance, tree: Tree, known: Collection[str]) -> list[Advance]:
    return [one for one in tree if one.id in advance.needs and one.id not in known]


def _lacking(keys: Iterable[list[Advance]], known: Collection[str]) -> list[Advance]:
    """Each list holds the advances that unlock one thing, of which any will do."""
    closed = (options for options in keys if options and not any(one.id in known for one in options))
    return list(dict.fromkeys(min(options, key=lambda one: one.cost) for options in closed))
