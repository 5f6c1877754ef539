"""Spending a faction's starting budget on a balanced force (C1)."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from campaign.strategy import building, figures
from campaign.strategy.factions import Faction
from campaign.strategy.forces import Fleet, Ship
from campaign.strategy.presets.outfitting import air_wing, landing_force, line_infantry
from campaign.strategy.world import World
from groundbridge.troops import UnitType, total_sgp
from spacebattle.designs import ShipDesign, SquadronDesign

_MAIN, _SECOND, _SCOUTS = "First Fleet", "Second Fleet", "Scout Group"
_OPENING = (("Escort", _SECOND), ("Amphibious ship", _SECOND), ("Ground base", ""))
_ROUND = (
    ("Battleship", _MAIN),
    ("Amphibious ship", _MAIN),
    ("Ortillery ship", _MAIN),
    ("Scout", _SCOUTS),
    ("Cruiser", _SECOND),
    ("Escort", _MAIN),
    ("Carrier", _MAIN),
    ("Escort", _SECOND),
)
"""Roles in the starter catalogues, with the fleet that each joins. Rounds are bought while the money lasts."""
_CAPITAL_SQUADS = 5
_GARRISON_SHARE = Fraction(1, 10)


def buy_starting_forces(world: World, faction: Faction) -> None:
    """Turn the treasury of a faction that has a capital into forces, in place. The change stays in the treasury."""
    quartermaster = _Quartermaster(world, faction)
    quartermaster.garrison_zones()
    for role, fleet in _OPENING:
        quartermaster.buy_hull(role, fleet, 0)
    lap = 0
    while sum(quartermaster.buy_hull(role, fleet, lap) for role, fleet in _ROUND):
        lap += 1


class _Quartermaster:
    def __init__(self, world: World, faction: Faction) -> None:
        self._world, self._faction, self._rules = world, faction, world.rules
        self._capital = world.starmap.system(faction.capital or "")
        self._troop_types = [kind for kind in world.troop_types if kind.army in ("", faction.army)]
        self._fleets: dict[str, Fleet] = {}

    def garrison_zones(self) -> None:
        """Squads for the capital, then one for each other zone, nearest first, within a tenth of the budget."""
        infantry = line_infantry(self._troop_types)
        if infantry is None:
            return
        starmap, floor = self._world.starmap, self._faction.treasury * (1 - _GARRISON_SHARE)
        jumps = starmap.within(self._capital.id)
        held = [zone for zone, garrison in self._world.garrisons.items() if garrison.faction == self._faction.id]
        held.sort(key=lambda zone: jumps[starmap.system_of(zone).id])
        for zone in [zone.id for zone in self._capital.zones] * (_CAPITAL_SQUADS - 1) + held:
            has_room = total_sgp(self._world.garrisons[zone].troops) + infantry.sgp <= self._rules.garrison_limit
            if has_room and self._faction.treasury - self._troop_price([infantry]) >= floor:
                self._pay_for_troops([infantry])
                building.add_troops(self._world, zone, infantry)

    def buy_hull(self, role: str, fleet_name: str, lap: int) -> bool:
        """Buy a hull with its fighters and troops, or nothing. Designs of one role take turns, lightest first."""
        designs = [design for design in self._faction.ship_designs.values() if design.role == role]
        design = sorted(designs, key=lambda design: design.mass)[lap % len(designs)]
        wing, troops, price = self._outfit(design)
        if price + self._troop_price(troops) > self._faction.treasury:
            return False
        self._faction.treasury -= price
        self._pay_for_troops(troops)
        hull = self._commission(design, fleet_name)
        for squadron in wing:
            building.add_squadron(self._world, hull, squadron)
        for kind in troops:
            building.add_troops(self._world, hull, kind)
        return True

    def _outfit(self, design: ShipDesign) -> tuple[list[SquadronDesign], list[UnitType], int]:
        """Its fighters, its troops (on a warship, one squad of marines), and its price with the fighters."""
        bare = Ship(id="", name="", design=design)
        sheet, bays = figures.sheet(bare, self._rules), figures.bays(bare, self._rules)
        wing = air_wing(self._faction.squadron_designs.values(), bays, for_base=design.hull == "base")
        troops: list[UnitType] = []
        for kind in landing_force(self._troop_types)[: None if design.hull == "amphibious" else 1]:
            if sum(aboard.spaces for aboard in (*troops, kind)) <= sheet.troop_spaces:
                troops.append(kind)
        return wing, troops, sheet.points + sum(figures.squadron_price(squadron, self._rules) for squadron in wing)

    def _commission(self, design: ShipDesign, fleet_name: str) -> Ship:
        if design.hull == "base":
            return building.add_base(self._world, self._capital.zones[0].id, design)
        if fleet_name not in self._fleets:
            self._fleets[fleet_name] = building.add_fleet(
                self._world,
                self._faction.id,
                self._capital.id,
                fleet_name,
                stance="withdraw" if fleet_name == _SCOUTS else "fight",
            )
        return building.add_ship(self._world, self._fleets[fleet_name], design)

    def _troop_price(self, troops: Iterable[UnitType]) -> int:
        owed = sum(kind.sgp for kind in troops) - self._faction.change
        return max(0, ceil(Fraction(owed, self._rules.ground.sgp_per_ftp)))

    def _pay_for_troops(self, troops: list[UnitType]) -> None:
        price = self._troop_price(troops)
        self._faction.treasury -= price
        self._faction.change += price * self._rules.ground.sgp_per_ftp - sum(kind.sgp for kind in troops)
