"""The set-up of a battle outside any campaign: from designs on a person's shelf, a battle file or a scenario."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from campaign.models.users import User
from campaign.services.shipyard.designs import Design, shelf
from spacebattle.construction import as_subship, price_design
from spacebattle.files.battle_files import MAX_DISTANCE, MAX_SHIPS, MAX_TURNS, load_battle
from spacebattle.files.design_files import DesignFile
from spacebattle.ruleset import Ruleset
from spacebattle.scenarios import all_scenarios, load_battle_or_scenario, scenario_for, scenario_setup
from spacebattle.setup import BattleSetup
from spacebattle.ships.designs import ShipDesign
from tabletop.errors import InputError, unknown_name

MOST_LINES = 40


class _Choice(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class ForceLine(_Choice, frozen=True, kw_only=True):
    """`design` is a library design's id, or a starter's reference, such as `empire-strike-cruiser`."""

    design: str
    count: Annotated[int, Meta(ge=1, le=MAX_SHIPS)] = 1
    subship: bool = False
    crew_quality: Literal[6, 8, 10, 12] = 8


class ChosenForce(_Choice, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=60)]
    lines: Annotated[tuple[ForceLine, ...], Meta(max_length=MOST_LINES)]


class ChosenForces(_Choice, frozen=True, kw_only=True, tag_field="source", tag="designs"):
    """Squadrons fill their side's bays. A side with a ground base brings a planet for it to stand on."""

    sides: tuple[ChosenForce, ChosenForce]
    rules: Ruleset = Ruleset()
    separation: Annotated[int, Meta(ge=1, le=MAX_DISTANCE)] = 48
    turn_limit: Annotated[int, Meta(ge=1, le=MAX_TURNS)] = 30


class BattleFileText(_Choice, frozen=True, kw_only=True, tag_field="source", tag="file"):
    """A battle file, in TOML or JSON."""

    text: str
    name: str = "battle file"


class _NamedScenario(_Choice, frozen=True, kw_only=True, tag_field="source", tag="scenario"):
    name: str


if TYPE_CHECKING:
    ScenarioName = _NamedScenario
else:
    ScenarioName = msgspec.defstruct(
        "ScenarioName",
        [
            (one.name.replace("-", "_"), type(one.variants.default), one.variants.default)
            for one in all_scenarios()
            if one.variants
        ],
        bases=(_NamedScenario,),
        module=__name__,
        namespace={"__doc__": "A scenario's options go under its name."},
        kw_only=True,
    )

Forces = ChosenForces | BattleFileText | ScenarioName


def setup_for(user: User, forces: Forces) -> BattleSetup:
    match forces:
        case ScenarioName() if variants := scenario_for(forces.name).variants:
            return variants.setup(getattr(forces, forces.name.replace("-", "_")))
        case ScenarioName():
            return scenario_setup(forces.name)
        case BattleFileText():
            return load_battle_or_scenario(forces.text.encode(), forces.name)
    return load_battle(msgspec.json.encode(_as_battle_file(user, forces)))


def _as_battle_file(user: User, forces: ChosenForces) -> dict[str, Any]:
    designs = _designs_used(user, forces)
    settings = msgspec.to_builtins(forces.rules)
    edition, modules = settings.pop("edition"), settings.pop("modules")
    written: dict[str, Any] = msgspec.to_builtins(DesignFile.of(list(designs.values()), edition))
    sides = [_side(force, designs, forces.rules) for force in forces.sides]
    written |= {"modules": modules, "settings": settings, "sides": sides}
    holders = [force.name for force in forces.sides if any(_is_base(designs[line.design]) for line in force.lines)]
    if len(holders) > 1:
        raise InputError("only one side can have ground bases, since there is one planet", place="sides")
    if holders:
        written["planet"] = {"name": "Planet", "zones": ["Stronghold"], "holder": holders[0]}
    return written | {"separation": forces.separation, "turn_limit": forces.turn_limit}


def _is_base(design: Design) -> bool:
    return isinstance(design, ShipDesign) and design.hull == "base"


def _designs_used(user: User, forces: ChosenForces) -> dict[str, Design]:
    """By reference. A library design may share a starter's name, which one file does not allow."""
    on_shelf = {item.ref: item.design for item in shelf(user, forces.rules.edition)}
    used: dict[str, Design] = {}
    for ref in dict.fromkeys(line.design for force in forces.sides for line in force.lines):
        if ref not in on_shelf:
            raise InputError(unknown_name("design", ref, on_shelf), place="sides")
        design = on_shelf[ref]
        is_taken = any(other.name.casefold() == design.name.casefold() for other in used.values())
        used[ref] = replace(design, name=f"{design.name[:90]} ({len(used) + 1})") if is_taken else design
    return used


def _side(force: ChosenForce, designs: dict[str, Design], rules: Ruleset) -> dict[str, Any]:
    ships, squadrons = [], []
    for line in force.lines:
        design = designs[line.design]
        if fault := _fault(design, line, rules):
            raise InputError(f'"{design.name}" {fault}', place=force.name)
        if isinstance(design, ShipDesign):
            ships.append(msgspec.structs.asdict(line) | {"design": design.name})
        else:
            squadrons.append({"design": design.name, "count": line.count})
    return {"name": force.name, "ships": ships, "squadrons": squadrons}


def _fault(design: Design, line: ForceLine, rules: Ruleset) -> str | None:
    if line.subship:
        if not isinstance(design, ShipDesign):
            return "is a squadron, and only a ship can be a subship"
        if "subships" not in rules.modules:
            return "can be a subship only if the subships module is on"
        design = as_subship(design)
    if problems := price_design(design, rules).problems:
        return f"is not legal{' with the cloak of a subship' if line.subship else ''}: {problems[0]}"
    return None
