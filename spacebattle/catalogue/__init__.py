"""The designs that a faction starts with. The ships are this project's own; the squadrons are the crossover's."""

from functools import cache
from importlib.resources import files
from typing import Literal

from spacebattle.design_files import DesignFile, load_designs
from spacebattle.ruleset import EditionName

Navy = Literal["empire", "alliance"]
NAVIES: tuple[Navy, ...] = ("empire", "alliance")


@cache
def starter_designs(navy: Navy, edition: EditionName = "crossover") -> DesignFile:
    """Every edition has the same names. Another edition's file holds only the ships that differ in it."""
    crossover = _read(navy)
    if edition == "crossover":
        return crossover
    refits = {ship.name: ship for ship in _read(f"{navy}-{edition}").ships}
    ships = tuple(refits.get(ship.name, ship) for ship in crossover.ships)
    return DesignFile(rules=edition, ships=ships, squadrons=crossover.squadrons)


def _read(name: str) -> DesignFile:
    source = files(__name__) / f"{name}.toml"
    return load_designs(source.read_bytes(), source.name).designs
