"""The presets, and the changes to a plan that touch both its map and its factions."""

import re
from collections.abc import Sequence
from operator import attrgetter
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from campaign.strategy.optional_rules import OptionalRules
from campaign.strategy.presets.own_maps import check_name, tidy_map
from campaign.strategy.presets.plans import CampaignPlan, Emblem, FactionPlan, Holdings
from campaign.strategy.settings import CampaignRules
from campaign.strategy.setup.mapgen import FEWEST_FACTIONS, MOST_FACTIONS, fewest_systems, generate_map
from campaign.strategy.setup.mapgen.completion import fair_homes
from campaign.strategy.state.starmap import StarMap, System
from spacebattle.catalogue import NAVIES
from tabletop.errors import InputError
from tabletop.slugs import slug

PresetName = Literal["civil-war", "skirmish", "four-corners", "warlords", "club", "space-only"]

_ALLIANCE_NAVIGATION = 3
_SIDES = {"empire": r"\b(empire|imperials?)\b", "alliance": r"\b(alliance|rebels?|rebellion)\b"}
_POWERS = (
    ("Empire", "#6cb2ff"),
    ("Alliance", "#ff7a59"),
    ("Iron Regency", "#5fd68b"),
    ("Free Worlds", "#c792ff"),
    ("Veiled Court", "#f2e35c"),
    ("Rim Compact", "#4fd8d8"),
    ("Ninth Fleet", "#ff8fc7"),
    ("Miners' League", "#d9a066"),
    ("Dawn Protectorate", "#e8edf5"),
    ("Drifter Clans", "#b4e05a"),
    ("Old Admiralty", "#9a9cff"),
    ("Lantern Union", "#ffb08a"),
    ("Ash Dominion", "#a9b4c2"),
    ("Tide Cartel", "#3fb8a0"),
    ("Marcher Lords", "#ff6b8a"),
    ("Last Senate", "#e070e0"),
)


class Preset(Struct, frozen=True, kw_only=True):
    title: str
    description: str
    factions: int
    systems: int
    turn_limit: int
    holdings: Holdings = "capital"
    optional: OptionalRules = OptionalRules()

    @property
    def rules(self) -> CampaignRules:
        return CampaignRules(turn_limit=self.turn_limit, optional=self.optional)


PRESETS: dict[PresetName, Preset] = {
    "civil-war": Preset(
        title="Civil war",
        description="Empire against Alliance, each already holding its half of the sector.",
        factions=2,
        systems=20,
        turn_limit=20,
        holdings="province",
    ),
    "skirmish": Preset(
        title="Skirmish",
        description="A short first campaign, with fleets in contact by the second turn.",
        factions=2,
        systems=12,
        turn_limit=10,
    ),
    "four-corners": Preset(
        title="Four corners",
        description="A race for empty worlds, then alliances and betrayals.",
        factions=4,
        systems=32,
        turn_limit=20,
    ),
    "warlords": Preset(
        title="Warlords",
        description="A season's campaign, with a rival on every border.",
        factions=6,
        systems=50,
        turn_limit=30,
    ),
    "club": Preset(
        title="The whole club",
        description="A faction for everyone, each with a province to defend.",
        factions=12,
        systems=96,
        turn_limit=30,
        holdings="province",
    ),
    "space-only": Preset(
        title="Space only",
        description="No ground game: fleets take worlds by holding their orbits.",
        factions=4,
        systems=28,
        turn_limit=16,
        optional=OptionalRules(fleets_take_worlds=True),
    ),
}


def new_plan(
    name: str,
    preset: PresetName = "civil-war",
    *,
    seed: int | str,
    factions: int | None = None,
    systems: int | None = None,
    rules: CampaignRules | None = None,
) -> CampaignPlan:
    """A playable plan. Given more or fewer factions than the preset's, the map grows or shrinks to suit."""
    chosen = PRESETS[preset]
    factions = chosen.factions if factions is None else factions
    systems = chosen.systems * factions // chosen.factions if systems is None else systems
    _check_count(factions)
    plan = CampaignPlan(
        name=name,
        factions=_topped_up((), factions),
        starmap=StarMap(),
        rules=rules or chosen.rules,
        holdings=chosen.holdings,
    )
    return with_generated_map(plan, systems, seed)


def with_generated_map(plan: CampaignPlan, systems: int, seed: int | str) -> CampaignPlan:
    generated = generate_map(len(plan.factions), systems, seed, plan.rules)
    starmap = generated.starmap
    if plan.rules.optional.fleets_take_worlds:
        starmap = replace(starmap, systems=tuple(map(_with_one_zone, starmap.systems)))
    return replace(_with_capitals(plan, generated.homes), starmap=starmap, map_seed=str(seed))


def _with_one_zone(system: System) -> System:
    return replace(system, planet=system.planet and replace(system.planet, zones=system.zones[:1]))


def with_factions(plan: CampaignPlan, factions: Sequence[FactionPlan], count: int) -> CampaignPlan:
    """The first `count` of these factions, or all of them and some new ones. A generated map is redrawn to suit."""
    _check_count(count)
    changed = replace(plan, factions=_topped_up(factions, count))
    if count == len(plan.factions) or not plan.map_seed:
        return changed
    return with_generated_map(changed, max(len(plan.starmap.systems), fewest_systems(count)), plan.map_seed)


def with_rules(plan: CampaignPlan, rules: CampaignRules) -> CampaignPlan:
    """New incomes are dealt out over a generated map, which keeps its shape if it can do so fairly."""
    if rules.least_world_income > rules.most_world_income:
        raise InputError("the poorest world cannot pay more than the richest")
    changed = replace(plan, rules=rules)
    incomes = attrgetter("capital_income", "least_world_income", "most_world_income", "optional.fleets_take_worlds")
    if not plan.map_seed or incomes(rules) == incomes(plan.rules):
        return changed
    return with_generated_map(changed, len(plan.starmap.systems), plan.map_seed)


def with_fair_capitals(plan: CampaignPlan) -> CampaignPlan:
    if problems := plan.starmap.problems():
        raise InputError(f"capitals cannot be chosen while {problems[0]}")
    return _with_capitals(plan, fair_homes(plan.starmap, len(plan.factions)))


def with_own_map(plan: CampaignPlan, starmap: StarMap, capitals: Sequence[str]) -> CampaignPlan:
    """The plan on a map that may be unfinished, with a capital or "" for each faction. Ids are remade from names."""
    if len(capitals) != len(plan.factions):
        raise InputError(f"expected {len(plan.factions)} capitals, one for each faction, not {len(capitals)}")
    tidied, new_ids = tidy_map(starmap, StarMap())
    homes = [new_ids.get(capital, "") for capital in capitals]
    return replace(_with_capitals(plan, homes), starmap=tidied, map_seed="")


def with_imported_map(plan: CampaignPlan, starmap: StarMap, capitals: Sequence[tuple[str, str]]) -> CampaignPlan:
    """`capitals` pairs a system with a faction's name or "". With two or more, they say what the factions are."""
    if len(capitals) >= FEWEST_FACTIONS:
        _check_count(len(capitals))
        plan = replace(plan, factions=_named(plan.factions, [name for _, name in capitals]))
        return with_own_map(plan, starmap, [system for system, _ in capitals])
    if capitals:
        raise InputError("the file marks one capital; mark one for each faction, or none to have them chosen")
    plan = with_own_map(plan, starmap, plan.capitals)
    worlds = sum(system.planet is not None for system in starmap.systems)
    if not plan.problems() or plan.starmap.problems() or worlds < len(plan.factions):
        return plan
    return with_fair_capitals(plan)


def _check_count(factions: int) -> None:
    if not FEWEST_FACTIONS <= factions <= MOST_FACTIONS:
        raise InputError(f"a campaign has {FEWEST_FACTIONS} to {MOST_FACTIONS} factions, not {factions}")


def _with_capitals(plan: CampaignPlan, homes: Sequence[str]) -> CampaignPlan:
    factions = (replace(faction, capital=home) for faction, home in zip(plan.factions, homes, strict=True))
    return replace(plan, factions=tuple(factions))


def _topped_up(factions: Sequence[FactionPlan], count: int) -> tuple[FactionPlan, ...]:
    """Newcomers take the first name, colour and emblem that nobody has, and the two navies by turns."""
    roster = list(factions[:count])
    while len(roster) < count:
        name = next(name for name, _ in _POWERS if all(name != other.name for other in roster))
        colour = next(colour for _, colour in _POWERS if all(colour != other.colour for other in roster))
        emblem = next(emblem for emblem in get_args(Emblem) if all(emblem != other.emblem for other in roster))
        navigation = _ALLIANCE_NAVIGATION if name == "Alliance" else None
        navy = NAVIES[len(roster) % len(NAVIES)]
        roster.append(FactionPlan(name=name, colour=colour, emblem=emblem, navy=navy, navigation=navigation))
    return tuple(roster)


def _named(factions: Sequence[FactionPlan], names: Sequence[str]) -> tuple[FactionPlan, ...]:
    """A faction for each name. One that has the name, or is plainly meant by it, keeps its colours and its navy."""
    roster = {slug(faction.name): faction for faction in _topped_up(factions, max(len(factions), len(names)))}
    known = [roster.pop(slug(name), None) for name in names]
    known = [faction or roster.pop(side_of(name), None) for name, faction in zip(names, known, strict=True)]
    spare = iter(roster.values())
    named = []
    for name, faction in zip(names, known, strict=True):
        check_name(name)
        faction = faction or next(spare)
        is_renamed = bool(name) and slug(name) != slug(faction.name)
        if is_renamed and (faction.name, faction.navigation) == ("Alliance", _ALLIANCE_NAVIGATION):
            faction = replace(faction, navigation=None)  # the longer range goes with the name
        named.append(replace(faction, name=name or faction.name))
    return tuple(named)


def side_of(name: str) -> str:
    """The starter navy that a faction's name plainly means, if any.

    >>> side_of("Rebel Scum"), side_of("Galactic Empire"), side_of("Hutts")
    ('alliance', 'empire', '')
    """
    return next((side for side, words in _SIDES.items() if re.search(words, slug(name))), "")
