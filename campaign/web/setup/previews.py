"""What a plan would give, shaped for templates: its map, its fairness and its starting forces."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from campaign.strategy.presets import CampaignPlan, FactionPlan, found_world
from campaign.strategy.setup.mapgen import Fairness, HomeShare
from campaign.strategy.setup.mapgen.fairness import nearest_homes
from campaign.strategy.state import figures
from campaign.strategy.state.factions import NEUTRAL
from campaign.strategy.state.forces import Ship
from campaign.strategy.state.starmap import System
from campaign.web.frame.emblems import emblem_path
from groundbridge.troops.units import total_sgp

_UNIT = 30
_MARGIN = 45
_SMALLEST_WIDTH = 380
_MOST_NAMED = 250
"""On a larger map the names would be specks."""


class Star(Struct, frozen=True):
    system: System
    x: int
    y: int
    capital_of: FactionPlan | None

    @property
    def emblem(self) -> str:
        return emblem_path(self.capital_of.emblem) if self.capital_of else ""


class Picture(Struct, frozen=True):
    view_box: str
    stars: list[Star]
    lanes: list[tuple[Star, Star]]
    shows_names: bool


class Share(Struct, frozen=True):
    faction: FactionPlan
    figures: HomeShare
    worlds: list[tuple[str, int, int]]
    """The name and income of each world that counts, and how many capitals share it."""


class Report(Struct, frozen=True):
    problems: list[str]
    fairness: Fairness | None = None
    shares: list[Share] = []


class Force(Struct, frozen=True, kw_only=True):
    faction: FactionPlan
    hulls: list[tuple[str, int, int]]
    """Each design's name, how many there are, and their points with their fighters."""
    points: int
    squadrons: int
    troop_sgp: int
    troop_points: int
    treasury: int


def picture_of(plan: CampaignPlan) -> Picture:
    capitals = {faction.capital: faction for faction in plan.factions}
    stars = {
        system.id: Star(system, int(system.centre[0] * _UNIT), int(system.centre[1] * _UNIT), capitals.get(system.id))
        for system in plan.starmap.systems
    }
    xs, ys = [star.x for star in stars.values()] or [0], [star.y for star in stars.values()] or [0]
    width, height = max(_SMALLEST_WIDTH, max(xs) - min(xs) + 2 * _MARGIN), max(ys) - min(ys) + 2 * _MARGIN
    view_box = f"{(min(xs) + max(xs) - width) // 2} {min(ys) - _MARGIN + 10} {width} {height}"
    lanes = [(stars[one], stars[other]) for one, other in plan.starmap.lanes]
    return Picture(view_box, list(stars.values()), lanes, len(stars) <= _MOST_NAMED)


def report_on(plan: CampaignPlan) -> Report:
    fairness = plan.fairness()
    if fairness is None:
        return Report(plan.problems())
    claims = nearest_homes(plan.starmap, plan.capitals)
    worlds = [
        (system.name, system.planet.income, claims[system.id]) for system in plan.starmap.systems if system.planet
    ]
    shares = [
        Share(faction, share, [(name, income, len(homes)) for name, income, homes in worlds if share.home in homes])
        for faction, share in zip(plan.factions, fairness.shares, strict=True)
    ]
    return Report([], fairness, shares)


def forces_of(plan: CampaignPlan) -> list[Force]:
    """What each budget buys. The secret objectives of this trial world are not those of the real one."""
    if plan.problems() or plan.forces != "bought":
        return []
    world = found_world(plan, salt="preview")
    players = (faction for faction in world.factions.values() if faction.id != NEUTRAL)
    forces = []
    for planned, faction in zip(plan.factions, players, strict=True):
        hulls = [hull for place, hull in world.hulls() if place.faction == faction.id]
        garrisons = [garrison for garrison in world.garrisons.values() if garrison.faction == faction.id]
        lines = _by_design(hulls, plan)
        ship_points = sum(points for *_, points in lines)
        forces.append(
            Force(
                faction=planned,
                hulls=lines,
                points=ship_points,
                squadrons=sum(len(hull.squadrons) for hull in hulls),
                troop_sgp=sum(total_sgp(hull.troops) for hull in hulls)
                + sum(total_sgp(held.troops) for held in garrisons),
                troop_points=plan.budget_of(planned) + plan.rules.war_chest - ship_points - faction.treasury,
                treasury=faction.treasury,
            )
        )
    return forces


def _by_design(hulls: Iterable[Ship], plan: CampaignPlan) -> list[tuple[str, int, int]]:
    counts: Counter[str] = Counter()
    points: Counter[str] = Counter()
    for hull in hulls:
        counts[hull.design.name] += 1
        points[hull.design.name] += figures.ship_points(hull, plan.rules)
    return [(name, counts[name], total) for name, total in points.most_common()]
