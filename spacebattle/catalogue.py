"""The designs that a faction starts with. The ships are this project's own; the squadrons are the crossover's."""

from functools import cache
from typing import Literal

from spacebattle.editions import edition_named
from spacebattle.files.design_files import DesignFile, load_designs
from spacebattle.ruleset import DEFAULT_EDITION, EditionName, ModuleName
from tabletop.errors import InputError, unknown_name

Navy = Literal["empire", "alliance"]
NAVIES: tuple[Navy, ...] = ("empire", "alliance")
SUBSHIP = "Subship"
"""The role of the starter that a navy has only when that module is on."""


@cache
def starter_designs(
    navy: Navy, edition: EditionName = DEFAULT_EDITION, modules: tuple[ModuleName, ...] = ()
) -> DesignFile:
    """Every edition has the same names."""
    if navy not in NAVIES:
        raise InputError(unknown_name("navy", navy, NAVIES))
    sources = [folder / f"{navy}.toml" for folder in edition_named(edition).navies]
    files = [load_designs(source.read_bytes(), source.name).designs for source in sources]
    ships = {ship.name: ship for file in files for ship in file.ships}
    squadrons = {squadron.name: squadron for file in files for squadron in file.squadrons}
    offered = tuple(ship for ship in ships.values() if ship.role != SUBSHIP or "subships" in modules)
    return DesignFile(rules=edition, ships=offered, squadrons=tuple(squadrons.values()))
