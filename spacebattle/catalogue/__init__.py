"""The designs that a faction starts with. The ships are this project's own; the squadrons are the crossover's."""

from functools import cache
from importlib.resources import files
from typing import Literal, get_args

from spacebattle.files.design_files import DesignFile, load_designs
from spacebattle.ruleset import EditionName, ModuleName
from tabletop.errors import InputError, unknown_name

Navy = Literal["empire", "alliance"]
NAVIES: tuple[Navy, ...] = ("empire", "alliance")
SUBSHIP = "Subship"
"""The role of the starter that a navy has only when that module is on."""


@cache
def starter_designs(navy: Navy, edition: EditionName = "crossover", modules: tuple[ModuleName, ...] = ()) -> DesignFile:
    """Every edition has the same names. Another edition's file holds only the ships that differ in it."""
    if navy not in NAVIES:
        raise InputError(unknown_name("navy", navy, NAVIES))
    if edition not in get_args(EditionName):
        raise InputError(unknown_name("edition", edition, get_args(EditionName)))
    crossover = _read(navy)
    refits = {} if edition == "crossover" else {ship.name: ship for ship in _read(f"{navy}-{edition}").ships}
    offered = (ship for ship in crossover.ships if ship.role != SUBSHIP or "subships" in modules)
    ships = tuple(refits.get(ship.name, ship) for ship in offered)
    return DesignFile(rules=edition, ships=ships, squadrons=crossover.squadrons)


def _read(name: str) -> DesignFile:
    source = files(__name__) / f"{name}.toml"
    return load_designs(source.read_bytes(), source.name).designs
