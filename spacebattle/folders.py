"""Editions, modules and scenarios are found by their folders, as Django finds its apps. No list names them.

This is the one way by which a lower room reaches one of them. A hyphen in a name is an underscore in its folder's.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from tabletop.errors import InputError, unknown_name

_ROOT = Path(__file__).parent

EDITION_FOLDERS = tuple(one.name.replace("_", "-") for one in iter_modules([str(_ROOT / "editions")]) if one.ispkg)
"""Read without importing them, so that even the types which they are written in can list them."""


def find(room: str, what: str, name: str) -> Any:
    """The Python module of this name in a room of `spacebattle`."""
    known = [found.name.replace("_", "-") for found in iter_modules(import_module(f"spacebattle.{room}").__path__)]
    if name not in known:
        raise InputError(unknown_name(what, name, known))
    return import_module(f"spacebattle.{room}.{name.replace('-', '_')}")


@cache
def edition_records() -> Mapping[str, Any]:
    """Each folder's `EDITION`, in the order that lists give them."""
    records = {name: find("editions", "edition", name).EDITION for name in EDITION_FOLDERS}
    return dict(sorted(records.items(), key=lambda item: item[1].place_in_lists))
