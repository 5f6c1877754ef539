"""It takes the worlds that are as near to its capital as to any other, and fills them with bases."""

from campaign.strategy.bots.staff import Staff
from campaign.strategy.bots.styles.deputy import delegate, designs_where
from campaign.strategy.bots.styles.style import Design
from campaign.strategy.orders import BuildBase, Order
from campaign.strategy.setup.mapgen.fairness import nearest_homes
from campaign.strategy.view import FactionView
from spacebattle.ships.designs import Fitting, ShipDesign

_BASES_A_ZONE = 6


def designs(view: FactionView) -> list[Design]:
    """Any base keeps transit boats out of its zone (X20), and takes an ortillery shot to remove."""
    mass = max(2, view.rules.least_base_mass)
    return [ShipDesign(name="Pillbox", hull="base", mass=mass, systems=(Fitting("battery-c", "F"),))]


def orders(view: FactionView) -> list[Order]:
    staff = Staff(view)
    capitals = [faction.capital for faction in view.factions.values() if faction.capital]
    abroad = {system for system, homes in nearest_homes(view.starmap, capitals).items() if view.me.capital not in homes}
    _dig_in(staff)
    delegate(staff, out_of_bounds=abroad)
    return staff.orders


def _dig_in(staff: Staff) -> None:
    """A base in every zone first, then more while it has half of its purse."""
    floor = staff.me.treasury // 2
    garrisons = [garrison for system in staff.worlds for garrison in staff.garrisons(system)]
    for base in designs_where(staff, lambda hull: hull.design.hull == "base")[:1]:
        for count in range(_BASES_A_ZONE):
            for garrison in garrisons:
                if len(garrison.bases) <= count and staff.me.treasury > floor:
                    staff.give(BuildBase(zone=garrison.zone, design=base.name))
