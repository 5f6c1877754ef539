"""It buys nothing but troops, and the barest barges that will carry them."""

from campaign.strategy.bots.staff import Staff
from campaign.strategy.bots.styles.deputy import builds_no_hull, delegate, designs_where, lay_down
from campaign.strategy.bots.styles.style import Design
from campaign.strategy.orders import BuildTroops, Order
from campaign.strategy.presets.outfitting import line_infantry
from campaign.strategy.view import FactionView
from spacebattle.ships.designs import Fitting, ShipDesign

_WORLDS_A_BARGE = 2


def designs(view: FactionView) -> list[Design]:
    """Its one gun keeps it from being taken without a battle (C19)."""
    return [ShipDesign(name="Barge", hull="amphibious", mass=25, thrust=2, systems=(Fitting("battery-c", "F"),))]


def orders(view: FactionView) -> list[Order]:
    staff = Staff(view)
    delegate(staff, builds_no_hull)
    transports = sum(staff.is_transport(hull) for _, hull in view.hulls())
    barges = designs_where(staff, lambda hull: hull.design.has_ftl and staff.is_transport(hull))
    barges.sort(key=lambda design: design.name != "Barge")
    if barges and transports <= 2 + len(staff.worlds) // _WORLDS_A_BARGE:
        lay_down(staff, barges[0])
    if infantry := line_infantry(view.troop_types):
        exposed = [system for system in staff.worlds if system == view.me.capital or staff.is_frontier(system)]
        zones = [garrison.zone for system in exposed for garrison in staff.garrisons(system)]
        while zones:
            zones = [zone for zone in zones if staff.give(BuildTroops(zone=zone, type=infantry.name))]
    return staff.orders
