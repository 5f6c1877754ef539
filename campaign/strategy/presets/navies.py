"""A faction's first designs: a starter navy, or a club's own ships with what they lack for an invasion (C1)."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaign.strategy.presets.outfitting import air_wing
from campaign.strategy.settings import CampaignRules
from campaign.strategy.state import figures
from campaign.strategy.state.forces import Ship
from spacebattle.catalogue import SUBSHIP, Navy, starter_designs
from spacebattle.construction import price_squadron, record_sheet
from spacebattle.construction.plans import TROOP_SHARE
from spacebattle.files.design_files import DesignFile
from spacebattle.ships.designs import ShipDesign, SquadronDesign

_INVASION_ROLES = ("Amphibious ship", "Ortillery ship")
_LENT_ROLES = (*_INVASION_ROLES, "Ground base", SUBSHIP)
_WARSHIP_ROLES = ("Battleship", "Carrier", "Cruiser", "Escort", "Scout", "Ortillery ship")
_LANDER = "Light lander"
_RESERVE_ROLES = ("Gun escort", _LANDER)
"""Lean hulls for a war's replacements. A balanced starting force has none."""
_DEAREST_SCOUT = 50
_CARRIER_BAYS = 3


def navy_designs(starters: Navy, own: Sequence[ShipDesign], rules: CampaignRules) -> DesignFile:
    """With ships of its `own`, a faction keeps the starter squadrons, and hulls only for the jobs left undone."""
    catalogue = starter_designs(starters, rules.space.edition, rules.space.modules)
    if rules.optional.fleets_take_worlds:
        catalogue = replace(
            catalogue,
            ships=tuple(one for one in catalogue.ships if role_of(one, rules) not in (*_INVASION_ROLES, _LANDER)),
            squadrons=tuple(design for design in catalogue.squadrons if not figures.is_speeder(design)),
        )
    if not own:
        return catalogue
    lacking = set(_LENT_ROLES) - {role_of(design, rules) for design in own}
    names = {design.name for design in own}
    lent = [design for design in catalogue.ships if role_of(design, rules) in lacking and design.name not in names]
    carried = [squadron for design in own for squadron in design.carries if price_squadron(squadron, rules.space).legal]
    return DesignFile(
        rules=catalogue.rules,
        ships=(*(_with_free_berths(design, rules) for design in own), *lent),
        squadrons=tuple({squadron.name: squadron for squadron in (*catalogue.squadrons, *carried)}.values()),
    )


def _with_free_berths(design: ShipDesign, rules: CampaignRules) -> ShipDesign:
    if rules.space.warship_troops_use_mass or design.hull != "warship" or design.troop_mass is not None:
        return design
    return replace(design, troop_mass=float(design.mass * TROOP_SHARE["warship"]))


def role_of(design: ShipDesign, rules: CampaignRules) -> str:
    """Its job in a starting force, in the starter catalogues' words, or "" if it has none."""
    sheet, hull = record_sheet(design, rules.space), Ship(id="", name="", design=design)
    if design.hull == "base":
        return "Ground base"
    if not design.has_ftl:
        return ""
    if design.role in _RESERVE_ROLES:
        return design.role
    if design.hull != "warship":
        return "Amphibious ship" if sheet.troop_spaces else ""
    if figures.can_be_subship(design, rules):
        return SUBSHIP
    if design.role in _WARSHIP_ROLES:
        return design.role
    if figures.bays(hull, rules) >= _CARRIER_BAYS:
        return "Carrier"
    if figures.ortillery(hull, rules):
        return "Ortillery ship"
    if sheet.band == "escort":
        return "Scout" if sheet.points <= _DEAREST_SCOUT else "Escort"
    return "Cruiser" if sheet.band == "cruiser" else "Battleship"


def first_wing(design: ShipDesign, squadrons: Sequence[SquadronDesign], rules: CampaignRules) -> list[SquadronDesign]:
    """A squadron for each bay, those that the ship is published with first."""
    bays, is_base = figures.bays(Ship(id="", name="", design=design), rules), design.hull == "base"
    published = [one for one in design.carries if one in squadrons and (is_base or not figures.is_speeder(one))][:bays]
    return published + air_wing(squadrons, bays - len(published), for_base=is_base)


def starting_price(design: ShipDesign, squadrons: Sequence[SquadronDesign], rules: CampaignRules) -> int:
    """A hull with its first wing aboard."""
    fighters = sum(figures.squadron_price(squadron, rules) for squadron in first_wing(design, squadrons, rules))
    return record_sheet(design, rules.space).points + fighters
