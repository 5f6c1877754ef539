"""The first world of a planned campaign."""

from collections import Counter
from collections.abc import Mapping, Sequence

from campaign.strategy.presets.navies import navy_designs
from campaign.strategy.presets.neutrals import post_neutral_fleets
from campaign.strategy.presets.plans import CampaignPlan, FactionPlan
from campaign.strategy.presets.starting_forces import buy_starting_forces
from campaign.strategy.setup import building
from campaign.strategy.setup.mapgen.fairness import nearest_homes
from campaign.strategy.state.factions import Faction, SecretObjective
from campaign.strategy.state.starmap import StarMap
from campaign.strategy.world import World
from tabletop.dice import Dice
from tabletop.errors import InputError
from tabletop.slugs import slug

_CANDIDATES = 6
"""A faction's secret objectives are drawn from this many of the nearest systems outside its province."""


def found_world(plan: CampaignPlan, salt: str) -> World:
    """Raise `InputError` unless the plan can be played. `salt` also picks the secret objectives, so keep it secret."""
    if problems := plan.problems():
        raise InputError(f"the campaign cannot start while {problems[0]}")
    world = _empty_world(plan, salt)
    claims = nearest_homes(plan.starmap, plan.capitals)
    for planned in plan.factions:
        faction = enrol(world, planned, plan.budget_of(planned))
        province = _province(claims, planned)
        if plan.holdings == "province":
            for system in province:
                building.claim(world, faction.id, system)
        dice = Dice(f"{salt} objectives {faction.id}")
        faction.secret_objectives = _secret_objectives(plan.starmap, planned.capital, [*province, *plan.capitals], dice)
        if plan.forces == "bought":
            buy_starting_forces(world, faction, planned.starting_ships)
        faction.treasury += plan.rules.war_chest
    post_neutral_fleets(world)
    return building.finish(world)


def _empty_world(plan: CampaignPlan, salt: str = "") -> World:
    world = building.new_world(plan.starmap, plan.rules, salt, plan.catalogue)
    world.research_tree = plan.advances
    return world


def balanced_force(plan: CampaignPlan, planned: FactionPlan) -> Counter[str]:
    """By design, the hulls that a faction's budget buys when nobody chooses them. It needs a capital to tell."""
    capital = plan.starmap.by_id.get(planned.capital)
    if plan.starmap.problems() or not (capital and capital.planet and slug(planned.name)):
        return Counter()
    world = _empty_world(plan)
    faction = enrol(world, planned, plan.budget_of(planned))
    if plan.holdings == "province" and all(home in plan.starmap.by_id for home in plan.capitals):
        for system in _province(nearest_homes(plan.starmap, plan.capitals), planned):
            building.claim(world, faction.id, system)
    buy_starting_forces(world, faction)
    return Counter(hull.design.name for _, hull in world.hulls())


def _province(claims: Mapping[str, tuple[str, ...]], planned: FactionPlan) -> list[str]:
    return [system for system, homes in claims.items() if homes == (planned.capital,)]


def enrol(world: World, planned: FactionPlan, treasury: int) -> Faction:
    """Add a faction with its capital and its navy's designs for the world's edition, but no forces."""
    designs = navy_designs(planned.navy, planned.ships, world.rules)
    faction = building.add_faction(
        world,
        planned.name,
        colour=planned.colour,
        emblem=planned.emblem,
        capital=planned.capital,
        navigation=planned.navigation,
        treasury=treasury,
        army=planned.chosen_army,
        ship_designs=designs.ships,
        squadron_designs=designs.squadrons,
    )
    faction.navy = planned.navy
    return faction


def _secret_objectives(
    starmap: StarMap, capital: str, excluded: Sequence[str], dice: Dice
) -> tuple[SecretObjective, ...]:
    """A world to take and an orbit to hold, both of which a rival will think its own (C13)."""
    jumps = starmap.within(capital)
    abroad = sorted(jumps.keys() - set(excluded), key=lambda system: (jumps[system], system))
    candidates = dice.shuffled(abroad[:_CANDIDATES])
    prize = [system for system in candidates if starmap.system(system).planet][:1]
    station = [system for system in candidates if system not in prize][:1]
    return (
        *(SecretObjective(system=system, kind="control", points=2) for system in prize),
        *(SecretObjective(system=system, kind="orbit", points=1) for system in station),
    )
