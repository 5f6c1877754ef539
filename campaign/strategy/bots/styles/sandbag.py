"""It looks weak for the first third of the campaign, to collect whatever the rules give the weak, and then plays."""

from campaign.strategy.bots.staff import Staff
from campaign.strategy.bots.styles.deputy import builds_no_warship, delegate, last_turn
from campaign.strategy.orders import GroundAttack, Land, Order
from campaign.strategy.view import FactionView


def orders(view: FactionView) -> list[Order]:
    """It hoards in place of building warships, and takes zones for their income but stops short of scoring them."""
    staff = Staff(view)
    if 3 * view.turn > last_turn(staff):
        delegate(staff)
        return staff.orders
    no_warship, taken = builds_no_warship(staff), set(view.garrisons)
    rivals = [faction.score for faction in view.factions.values() if faction.id != view.me.id]

    def allowed(order: Order) -> bool:
        if isinstance(order, Land | GroundAttack) and view.me.score >= max(rivals):
            system = view.starmap.system_of(order.zone)
            if sum(zone.id in taken or zone.id == order.zone for zone in system.zones) == system.majority:
                return False
            taken.add(order.zone)
        return no_warship(order)

    delegate(staff, allowed)
    return staff.orders
