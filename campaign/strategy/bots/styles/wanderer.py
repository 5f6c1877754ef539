"""It moves, lands and buys at random."""

from campaign.strategy.bots.staff import Staff
from campaign.strategy.orders import BuildShip, BuildTroops, Hold, Land, Load, Move, Order
from campaign.strategy.view import FactionView
from tabletop.dice import Dice


def orders(view: FactionView) -> list[Order]:
    """Its dice come from its view, so one view still gives one set of orders."""
    staff, dice = Staff(view), Dice(f"{view.me.key} wanders {view.turn}")
    for fleet in staff.fleets():
        for garrison in staff.garrisons(fleet.system):
            for unit in garrison.troops[1:]:
                if dice.roll() > 3:
                    staff.give(Load(fleet=fleet.id, units=(unit.id,)))
    if staff.shipyards and view.me.ship_designs:
        staff.give(BuildShip(system=dice.pick(staff.shipyards), design=dice.pick(sorted(view.me.ship_designs))))
    if view.garrisons and view.troop_types:
        staff.give(BuildTroops(zone=dice.pick(sorted(view.garrisons)), type=dice.pick(view.troop_types).name))
    for fleet in staff.fleets():
        system = dice.pick(sorted(view.starmap.within(fleet.system, view.me.navigation)))
        staff.give(Hold(fleet=fleet.id) if system == fleet.system else Move(fleet=fleet.id, to=system))
        if fleet.troops and (zones := sorted(staff.wanted_zones(system))):
            staff.give(Land(fleet=fleet.id, zone=dice.pick(zones)))
    return staff.orders
