"""The Star Wars crossover, which amends the second edition."""

from dataclasses import replace
from importlib.resources import files

from spacebattle.editions import ft2
from spacebattle.editions.crossover.construction import CONSTRUCTION
from spacebattle.editions.crossover.rules import RULEBOOK

EDITION = replace(
    ft2.EDITION,
    title="Star Wars crossover",
    place_in_lists=1,
    construction=CONSTRUCTION,
    rulebook=RULEBOOK,
    navies=(*ft2.EDITION.navies, files(__name__) / "navies"),
    settings=ft2.EDITION.settings | {"turning_limit"},
)
