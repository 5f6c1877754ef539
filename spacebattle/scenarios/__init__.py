"""Built-in battles. Each is a battle file in this package, or a module here with `setup() -> BattleSetup`.

A module may also have `setup_from(raw, file)`, for a file that names it as its `scenario` and changes it.
"""

from importlib import import_module, resources
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

from spacebattle.files.battle_files import load_battle
from spacebattle.setup import BattleSetup
from tabletop.conversion import fold
from tabletop.documents import parse_document, read_bytes
from tabletop.errors import InputError, unknown_name


def scenario_names() -> list[str]:
    files = [file.name.removesuffix(".toml") for file in resources.files(__name__).iterdir() if ".toml" in file.name]
    return sorted({*files, *_module_names()})


def scenario_setup(name: str, *, edition: str | None = None) -> BattleSetup:
    if name not in scenario_names():
        raise InputError(unknown_name("scenario", name, scenario_names()))
    battle_file = resources.files(__name__) / f"{name}.toml"
    if battle_file.is_file():
        return load_battle(battle_file.read_bytes(), name, edition=edition)
    return _under(edition, _module(name).setup(), name)


def load_battle_or_scenario(raw: bytes, file: str = "", *, edition: str | None = None) -> BattleSetup:
    """A battle file, or a file that changes a built-in scenario."""
    data = parse_document(raw, file)
    keys = {fold(key): value for key, value in data.items()} if isinstance(data, dict) else {}
    if "scenario" not in keys or "sides" in keys:
        return load_battle(raw, file, edition=edition)
    name, changeable = str(keys["scenario"]).casefold(), _changeable_scenarios()
    if name not in changeable:
        raise InputError(unknown_name("scenario that a file can change", name, changeable), file=file)
    return _under(edition, _module(name).setup_from(raw, file), file)


def _module_names() -> list[str]:
    return [module.name.replace("_", "-") for module in iter_modules(__path__) if not module.name.startswith("_")]


def _module(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name.replace('-', '_')}")


def _changeable_scenarios() -> list[str]:
    return [name for name in _module_names() if hasattr(_module(name), "setup_from")]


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
