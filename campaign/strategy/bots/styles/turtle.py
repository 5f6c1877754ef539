"""It takes the worlds that are as near to its capital as to any other, and spends everything on keeping them."""

from campaign.strategy.bots.staff import Staff
from campaign.strategy.bots.styles.deputy import delegate, designs_where
from campaign.strategy.orders import BuildBase, BuildShip, BuildTroops, Order
from campaign.strategy.presets.outfitting import line_infantry
from campaign.strategy.setup.mapgen.fairness import nearest_homes
from campaign.strategy.view import FactionView


def orders(view: FactionView) -> list[Order]:
    staff = Staff(view)
    capitals = [faction.capital for faction in view.factions.values() if faction.capital]
    abroad = {system for system, homes in nearest_homes(view.starmap, capitals).items() if view.me.capital not in homes}
    delegate(staff, lambda order: not isinstance(order, BuildShip), out_of_bounds=abroad)
    front = sorted(
        staff.worlds, key=lambda system: min(map(view.starmap.within(system).__getitem__, abroad), default=0)
    )
    _dig_in(staff, front)
    if warships := designs_where(staff, lambda hull: hull.design.hull == "warship" and hull.design.has_ftl):
        for yard in staff.shipyards:
            any(staff.give(BuildShip(system=yard, design=one.name)) for one in reversed(warships[len(warships) // 2 :]))
    return staff.orders


def _dig_in(staff: Staff, worlds: list[str]) -> None:
    """A base keeps transit boats out of its zone (X20), so each zone gets one before it is filled with troops."""
    garrisons = [garrison for system in worlds for garrison in staff.garrisons(system)]
    bases = designs_where(staff, lambda hull: hull.design.hull == "base")
    for garrison in garrisons:
        if bases and not garrison.bases:
            staff.give(BuildBase(zone=garrison.zone, design=bases[0].name))
    if infantry := line_infantry(staff.view.troop_types):
        while garrisons:
            garrisons = [held for held in garrisons if staff.give(BuildTroops(zone=held.zone, type=infantry.name))]
