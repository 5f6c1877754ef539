"""The usual changes to a design, each made in one step."""

from math import floor

from msgspec.structs import replace

from spacebattle.construction.books import HOLDS, construction_of
from spacebattle.construction.plans import troop_mass
from spacebattle.ruleset import Ruleset
from spacebattle.ships.designs import ShipDesign


def as_troopship(design: ShipDesign, rules: Ruleset) -> ShipDesign:
    """The design with as much of its cargo and passenger space given to troops as X5 allows."""
    most = construction_of(rules.edition).troop_share[design.hull] * design.mass
    given, systems = troop_mass(design), []
    for fitting in design.systems:
        hold = fitting.capacity * fitting.count if fitting.type in HOLDS else 0
        taken = max(0, min(hold, floor(most - given)))
        given += taken
        if not taken:
            systems.append(fitting)
        elif taken < hold:
            systems.append(replace(fitting, count=1, capacity=hold - taken))
    return design if given == troop_mass(design) else replace(design, troop_mass=float(given), systems=tuple(systems))
