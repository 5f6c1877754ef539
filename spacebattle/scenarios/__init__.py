"""Built-in battles. Each is a battle file in this package, or a module here with a `SCENARIO` record.

A module that has only `setup()` and `MODULE`, and perhaps `setup_from(raw, file)`, gets a plain record.
"""

from collections.abc import Callable
from functools import partial
from importlib import import_module, resources
from importlib.resources.abc import Traversable
from pathlib import Path
from pkgutil import iter_modules

from spacebattle.files.battle_files import load_battle
from spacebattle.scenario import Guidance, Marking, Scenario, Switch, TablePack, Variants
from spacebattle.setup import BattleSetup
from tabletop.conversion import fold
from tabletop.documents import parse_document, read_bytes
from tabletop.errors import InputError, unknown_name

__all__ = [
    "Guidance",
    "Marking",
    "Scenario",
    "Switch",
    "TablePack",
    "Variants",
    "all_scenarios",
    "find_battle",
    "load_battle_or_scenario",
    "names_a_file",
    "scenario_for",
    "scenario_names",
    "scenario_setup",
]


def scenario_names() -> list[str]:
    files = [file.name.removesuffix(".toml") for file in resources.files(__name__).iterdir() if ".toml" in file.name]
    return sorted({*files, *_module_names()})


def scenario_for(name: str | None) -> Scenario:
    """A battle with no scenario, or with one that has since been removed, gets a record that adds nothing."""
    if name is None or name not in scenario_names():
        return Scenario(name=name or "")
    if name not in _module_names():
        heading = _battle_file(name).read_text(encoding="utf-8").partition("\n")[0]
        summary = heading.removeprefix("#").strip() if heading.startswith("#") else ""
        return Scenario(name=name, summary=summary, setup=partial(scenario_setup, name))
    written = vars(import_module(f"{__name__}.{name.replace('-', '_')}"))
    return written.get("SCENARIO") or Scenario(
        name=name, setup=written.get("setup"), setup_from=written.get("setup_from"), rules=written.get("MODULE")
    )


def all_scenarios() -> list[Scenario]:
    """Those that can be fought as they are."""
    return [scenario for scenario in map(scenario_for, scenario_names()) if scenario.setup]


def scenario_setup(name: str, *, edition: str | None = None) -> BattleSetup:
    if name not in scenario_names():
        raise InputError(unknown_name("scenario", name, scenario_names()))
    battle_file = _battle_file(name)
    if battle_file.is_file():
        return load_battle(battle_file.read_bytes(), name, edition=edition)
    setup = scenario_for(name).setup
    if setup is None:
        raise InputError("this scenario has rules but no forces, so name it in a battle file", file=name)
    return _under(edition, setup(), name)


def load_battle_or_scenario(raw: bytes, file: str = "", *, edition: str | None = None) -> BattleSetup:
    """A battle file, or a file that changes a built-in scenario."""
    data = parse_document(raw, file)
    keys = {fold(key): value for key, value in data.items()} if isinstance(data, dict) else {}
    if "scenario" not in keys or "sides" in keys:
        return load_battle(raw, file, edition=edition)
    name, changeable = str(keys["scenario"]).casefold(), _changeable_scenarios()
    if name not in changeable:
        raise InputError(unknown_name("scenario that a file can change", name, changeable), file=file)
    return _under(edition, changeable[name](raw, file), file)


def _module_names() -> list[str]:
    return [module.name.replace("_", "-") for module in iter_modules(__path__) if not module.name.startswith("_")]


def _battle_file(name: str) -> Traversable:
    return resources.files(__name__) / f"{name}.toml"


def _changeable_scenarios() -> dict[str, Callable[[bytes, str], BattleSetup]]:
    return {one.name: one.setup_from for one in map(scenario_for, _module_names()) if one.setup_from}


def _under(edition: str | None, setup: BattleSetup, file: str) -> BattleSetup:
    if edition and edition != setup.rules.edition:
        raise InputError(f"this scenario is fought only under the {setup.rules.edition} rules", file=file)
    return setup


def names_a_file(file_or_name: str) -> bool:
    is_bare_name = file_or_name.replace("-", "").isalnum()
    return not is_bare_name or Path(file_or_name).is_file()


def find_battle(file_or_name: str, *, edition: str | None = None) -> BattleSetup:
    """The battle in a file or, if there is no such file, the built-in scenario of that name."""
    if names_a_file(file_or_name):
        return load_battle_or_scenario(read_bytes(file_or_name), file_or_name, edition=edition)
    if file_or_name.casefold() not in scenario_names():
        raise InputError(f"no such file, and {unknown_name('scenario', file_or_name, scenario_names())}")
    return scenario_setup(file_or_name.casefold(), edition=edition)
