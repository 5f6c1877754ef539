"""It saves for the largest warship that it can launch with half of the remaining turns to spare, and buys no other."""

from math import ceil

from campaign.strategy.bots.staff import Staff
from campaign.strategy.bots.styles.deputy import builds_no_warship, delegate, designs_where, income, last_turn, lay_down
from campaign.strategy.bots.styles.style import Design
from campaign.strategy.orders import Order
from campaign.strategy.state import figures
from campaign.strategy.view import FactionView
from spacebattle.construction import record_sheet
from spacebattle.ships.designs import Fitting, ShipDesign

_MASSES = (66, 96, 116, 134, 156)
"""The top of each class of drive (X2), up to the last that is worth its price."""
_FITTINGS_MASS = 24
"""Of its screens, point defences and ortillery, and its troops."""


def designs(view: FactionView) -> list[Design]:
    return [_leviathan(mass) for mass in _MASSES]


def _leviathan(mass: int) -> ShipDesign:
    guns = Fitting("battery-a", "PFS", (mass // 2 - _FITTINGS_MASS) // 3 + 1)
    systems = (guns, Fitting("screen", count=3), Fitting("pdaf", count=3), Fitting("ortillery"))
    return ShipDesign(name=f"Leviathan {mass}", mass=mass, thrust=2, troop_mass=6, systems=systems)


def orders(view: FactionView) -> list[Order]:
    staff = Staff(view)
    warships = designs_where(staff, lambda hull: hull.design.hull == "warship" and hull.design.has_ftl)
    giants = [design for design in warships if design.name.startswith("Leviathan")] or warships[-1:]
    in_time = [design for design in giants if 2 * _turns_to_launch(staff, design) <= last_turn(staff) - view.turn]
    for design in in_time[-1:] or giants[:1]:
        lay_down(staff, design)
    delegate(staff, builds_no_warship(staff))
    return staff.orders


def _turns_to_launch(staff: Staff, design: ShipDesign) -> int:
    lacking = max(0, record_sheet(design, staff.rules.space).points - staff.me.treasury)
    return ceil(lacking / max(1, income(staff))) + figures.build_turns(design, staff.rules)
