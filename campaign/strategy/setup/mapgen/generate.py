"""Drawing maps until one is fair."""

import networkx as nx
from msgspec import Struct

from campaign.strategy.settings import CampaignRules
from campaign.strategy.setup.mapgen.fairness import judge_fairness
from campaign.strategy.setup.mapgen.homes import choose_homes
from campaign.strategy.setup.mapgen.layout import Hex, lay_lanes, scatter_stars
from campaign.strategy.setup.mapgen.names import invent_zones, star_names, void_name
from campaign.strategy.setup.mapgen.wealth import Lot, deal_worlds
from campaign.strategy.state.starmap import Planet, StarMap, System
from tabletop.dice import Dice
from tabletop.errors import InputError
from tabletop.slugs import slug

FEWEST_FACTIONS, MOST_FACTIONS = 2, 16
MOST_SYSTEMS = 2000
_SYSTEMS_A_FACTION = 3
_MOST_DRAWS = 12


class GeneratedMap(Struct, frozen=True, forbid_unknown_fields=True):
    """A map, and the id of the system where each faction begins."""

    starmap: StarMap
    homes: tuple[str, ...]


def fewest_systems(factions: int) -> int:
    return factions * _SYSTEMS_A_FACTION


def generate_map(factions: int, systems: int, seed: int | str, rules: CampaignRules | None = None) -> GeneratedMap:
    """The first fair map that this seed draws or, on a map too cramped for that, the fairest of a dozen."""
    _check_size(factions, systems)
    dice = Dice(f"map {seed}")
    unfair: list[tuple[bool, int, int, GeneratedMap]] = []
    while len(unfair) < _MOST_DRAWS:
        stars = scatter_stars(systems, dice)
        lanes = lay_lanes(stars, dice)
        if not nx.is_connected(lanes):
            continue
        homes = choose_homes(stars, lanes, factions, dice)
        lots = deal_worlds(lanes, homes, rules or CampaignRules(), dice)
        generated = _name_everything(stars, lanes, homes, lots, dice)
        fairness = judge_fairness(generated.starmap, generated.homes)
        if fairness.is_fair:
            return generated
        unfair.append((not fairness.has_like_distances, fairness.income_gap, len(unfair), generated))
    return min(unfair)[-1]


def _check_size(factions: int, systems: int) -> None:
    if not FEWEST_FACTIONS <= factions <= MOST_FACTIONS:
        raise InputError(f"a campaign has {FEWEST_FACTIONS} to {MOST_FACTIONS} factions, not {factions}")
    if systems < fewest_systems(factions):
        raise InputError(f"{factions} factions need at least {fewest_systems(factions)} systems, not {systems}")
    if systems > MOST_SYSTEMS:
        raise InputError(f"a map has at most {MOST_SYSTEMS:,} systems, not {systems:,}")


def _name_everything(
    stars: list[Hex], lanes: "nx.Graph[int]", homes: list[int], lots: dict[int, Lot], dice: Dice
) -> GeneratedMap:
    names = star_names(dice)
    systems = [_system(next(names), place, lots.get(star), dice) for star, place in enumerate(stars)]
    joined = sorted(sorted((systems[one].id, systems[other].id)) for one, other in lanes.edges)
    starmap = StarMap(
        systems=tuple(sorted(systems, key=lambda system: system.id)),
        lanes=tuple((one, other) for one, other in joined),
    )
    return GeneratedMap(starmap, tuple(systems[home].id for home in homes))


def _system(name: str, place: Hex, lot: Lot | None, dice: Dice) -> System:
    q, r = place
    if lot is None:
        name = void_name(name, dice)
        return System(id=slug(name), name=name, q=q, r=r)
    zones = invent_zones(slug(name), lot.zones, dice, has_shipyard=lot.shipyard)
    planet = Planet(name=name, income=lot.income, zones=zones, shipyard=lot.shipyard)
    return System(id=slug(name), name=name, q=q, r=r, planet=planet, objective=lot.objective)
