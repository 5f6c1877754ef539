"""A style leaves to the standard bot whatever its idea has no view on, so that it loses only by that idea."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from campaign.strategy.bots import orders_for
from campaign.strategy.bots.staff import Staff
from campaign.strategy.fog.knowledge import Sighting
from campaign.strategy.orders import BuildBase, BuildShip, Move, Order, Pursue
from campaign.strategy.state.forces import Ship
from campaign.strategy.view import with_figures
from spacebattle.construction import record_sheet
from spacebattle.ships.designs import ShipDesign


def delegate(
    staff: Staff,
    allowed: Callable[[Order], bool] = lambda order: True,
    *,
    own_fleets: Collection[str] = (),
    out_of_bounds: Collection[str] = (),
) -> None:
    """Give the standard bot's `allowed` orders, for all but `own_fleets`. It takes `out_of_bounds` to be locked."""
    view = staff.view
    locked = {
        system: replace(view.sightings.get(system) or Sighting(system=system, turn=view.turn), battle=True)
        for system in out_of_bounds
    }
    briefed = replace(
        view,
        fleets={key: fleet for key, fleet in view.fleets.items() if key not in own_fleets},
        sightings=view.sightings | locked,
        in_sight=tuple(sorted({*view.in_sight, *locked})),
    )
    for order in orders_for(with_figures(briefed)):
        strays = (isinstance(order, Move) and order.to in locked) or (isinstance(order, Pursue) and locked)
        if allowed(order) and not strays:
            staff.give(order)


def builds_no_hull(order: Order) -> bool:
    return not isinstance(order, BuildShip | BuildBase)


def builds_no_warship(staff: Staff) -> Callable[[Order], bool]:
    """Transports are let through, since no idea takes a world without them."""

    def allowed(order: Order) -> bool:
        if isinstance(order, BuildShip):
            return staff.me.ship_designs[order.design].hull != "warship"
        return builds_no_hull(order)

    return allowed


def designs_where(staff: Staff, suits: Callable[[Ship], bool]) -> list[ShipDesign]:
    """Those of its designs that suit, cheapest first."""
    suited = (one for one in staff.me.ship_designs.values() if suits(Ship(id="", name="", design=one)))
    return sorted(suited, key=lambda design: (record_sheet(design, staff.rules.space).points, design.name))


def lay_down(staff: Staff, design: ShipDesign, near: str | None = None) -> bool:
    """At the nearest shipyard that will take it."""
    jumps = staff.starmap.within(near) if near else {}
    yards = sorted(staff.shipyards, key=lambda system: jumps.get(system, 0))
    return any(staff.give(BuildShip(system=yard, design=design.name)) for yard in yards)


def hulls_of(staff: Staff, design: ShipDesign) -> int:
    """With those being built."""
    hulls = [hull for _, hull in staff.view.hulls()] + [one.ship for one in staff.view.builds.values() if one.ship]
    return sum(hull.design == design for hull in hulls)


def income(staff: Staff) -> int:
    planets = (staff.starmap.system_of(zone).planet for zone in staff.view.garrisons)
    return sum(planet.income // len(planet.zones) for planet in planets if planet)


def last_turn(staff: Staff) -> int:
    """A campaign with no limit is always taken to have twenty turns to go."""
    return staff.rules.turn_limit or staff.view.turn + 20
