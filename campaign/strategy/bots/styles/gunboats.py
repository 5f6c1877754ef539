"""Its only warships are the smallest hulls that carry the best gun, since guns are cheapest by the point there (X2)."""

from campaign.strategy.bots.staff import Staff
from campaign.strategy.bots.styles.deputy import builds_no_warship, delegate, designs_where, lay_down
from campaign.strategy.bots.styles.style import Design
from campaign.strategy.orders import Order
from campaign.strategy.state import figures
from campaign.strategy.view import FactionView
from spacebattle.ships.designs import Fitting, ShipDesign

_MASSES = (6, 12, 18, 24)
"""The larger are for campaigns that forbid the smaller."""
_MOST_A_TURN = 20


def designs(view: FactionView) -> list[Design]:
    return [
        ShipDesign(name=f"Gunboat {mass}", mass=mass, thrust=4, systems=(Fitting("battery-a", "PFS", mass // 6),))
        for mass in _MASSES
    ]


def orders(view: FactionView) -> list[Order]:
    staff = Staff(view)
    delegate(staff, builds_no_warship(staff))
    armed = designs_where(staff, lambda hull: hull.design.hull == "warship" and figures.is_armed(hull, staff.rules))
    boats = [design for design in armed if design.name.startswith("Gunboat")] or armed
    front = next((fleet.destination for fleet in staff.fleets()), None)
    for _ in range(_MOST_A_TURN):
        if not any(lay_down(staff, design, front) for design in boats):
            break
    return staff.orders
