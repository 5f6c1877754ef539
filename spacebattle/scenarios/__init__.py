"""Built-in battles. Each is a battle file in this package, or a module here with `setup() -> BattleSetup`."""

from importlib import import_module, resources
from pathlib import Path
from pkgutil import iter_modules

from spacebattle.battle_files import load_battle
from spacebattle.documents import read_bytes
from spacebattle.errors import InputError, unknown_name
from spacebattle.setup import BattleSetup


def scenario_names() -> list[str]:
    files = [file.name.removesuffix(".toml") for file in resources.files(__name__).iterdir() if ".toml" in file.name]
    modules = [module.name for module in iter_modules(__path__) if not module.name.startswith("_")]
    return sorted({*files, *modules})


def scenario_setup(name: str, *, edition: str | None = None) -> BattleSetup:
    if name not in scenario_names():
        raise InputError(unknown_name("scenario", name, scenario_names()))
    battle_file = resources.files(__name__) / f"{name}.toml"
    if battle_file.is_file():
        return load_battle(battle_file.read_bytes(), name, edition=edition)
    setup: BattleSetup = import_module(f"{__name__}.{name}").setup()
    if edition and edition != setup.rules.edition:
        raise InputError(f"this scenario is fought only under the {setup.rules.edition} rules", file=name)
    return setup


def find_battle(file_or_name: str, *, edition: str | None = None) -> BattleSetup:
    """The battle in a file or, if there is no such file, the built-in scenario of that name."""
    is_bare_name = file_or_name.replace("-", "").isalnum()
    if not is_bare_name or Path(file_or_name).is_file():
        return load_battle(read_bytes(file_or_name), file_or_name, edition=edition)
    if file_or_name.casefold() not in scenario_names():
        raise InputError(f"no such file, and {unknown_name('scenario', file_or_name, scenario_names())}")
    return scenario_setup(file_or_name.casefold(), edition=edition)
