"""The rules of a battle, put together by name.

An edition is `EDITION` in `spacebattle.editions.NAME`. An optional rule is `MODULE` in `spacebattle.modules.NAME`, and
a scenario's rules are `MODULE` in `spacebattle.scenarios.NAME`. Hyphens in a name become underscores.
"""

from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import Any

from spacebattle.engine.edition import Edition
from spacebattle.ruleset import Ruleset
from tabletop.errors import InputError, unknown_name


@lru_cache(maxsize=256)
def rulebook_for(rules: Ruleset, scenario: str | None = None) -> Edition:
    """The edition in force, amended by the referee's settings, the modules and the scenario, in that order."""
    edition: Edition = _find("editions", "edition", rules.edition).EDITION
    modules = [*edition.settings(rules)]
    modules += [_find("modules", "module", name).MODULE for name in sorted(set(rules.modules))]
    if scenario is not None:
        modules.append(_find("scenarios", "scenario", scenario).MODULE)
    for module in modules:
        try:
            edition = edition.with_module(module)
        except LookupError as error:
            raise InputError(f"{module.name} cannot be played under the {rules.edition} rules: {error}") from None
    return edition


def _find(package: str, what: str, name: str) -> Any:
    spec = find_spec(f"spacebattle.{package}")
    known = [found.name.replace("_", "-") for found in iter_modules(spec.submodule_search_locations)] if spec else []
    if name not in known:
        raise InputError(unknown_name(what, name, known))
    return import_module(f"spacebattle.{package}.{name.replace('-', '_')}")
