"""A small campaign that a test sets up and plays by name.

    Alder - Birch - Cedar - Dune - Elm
              \\    /
               Void

Red's capital is Alder and Blue's is Elm; both have shipyards. Void is deep space. Each world has a north and a south
zone. Every step is audited: the reports must account for all that changed, and the world must stay sound.
"""

from msgspec.structs import replace

from campaign.strategy import orders, turn
from campaign.strategy.audit import reconcile
from campaign.strategy.edits import apply_edit
from campaign.strategy.events import OrderFailed, events_for
from campaign.strategy.setup import building
from campaign.strategy.state.invariants import check_world
from campaign.strategy.state.starmap import Planet, StarMap, System, Zone
from campaign.strategy.view import faction_view
from groundbridge.result import GroundResult, SideOutcome
from spacebattle.results.result import BattleResult, ShipOutcome
from spacebattle.ships.designs import Fitting, ShipDesign, SquadronDesign
from tests.plain_rules import plain_rules


def _design(name, mass, *systems, thrust=4, **more):
    fittings = tuple(Fitting(system, "F" if system.startswith("battery") else "") for system in systems)
    return ShipDesign(name=name, mass=mass, thrust=thrust, systems=fittings, **more)


SHIPS = (
    _design("Corvette", 10, "battery-b"),
    _design("Cruiser", 32, "battery-a", "battery-b", "screen"),
    _design("Victory", 72, "battery-a", "ortillery", "ortillery", "fighter-bay", troop_mass=7.2),
    _design("Carrier", 40, "fighter-bay", "fighter-bay"),
    _design("Transport", 30, hull="amphibious"),
    _design("Monitor", 20, "battery-a", ftl=False),
    _design("Scout", 16, "sensors-superior", "missile-hyperspace-probe"),
    _design("Jammer", 10, "ecm"),
    _design("Fort", 24, "fighter-bay", "fighter-bay", "pdaf", "pdaf", hull="base", thrust=0),
    _design("Listening post", 6, "sensors-enhanced", hull="base", thrust=0),
)
SQUADRONS = (
    SquadronDesign(name="TIE"),
    SquadronDesign(name="TIE ace", ace=True),
    SquadronDesign(name="X-Wing", options=("hyperspace", "long-range", "heavy")),
    SquadronDesign(name="Speeder", options=("speeder",)),
)
SQUAD = "Army squad"
"""Eight men, eight spaces, 200 SGP."""
SHUTTLE = "Imperial assault shuttle"
HERO = "Rebel hero"


def _world(name, q, income=40, shipyard=False):
    key = name.lower()
    zones = tuple(Zone(id=f"{key}-{half.lower()}", name=half) for half in ("North", "South"))
    return System(id=key, name=name, q=q, r=0, planet=Planet(name=name, income=income, zones=zones, shipyard=shipyard))


MAP = StarMap(
    systems=(
        _world("Alder", 0, 150, shipyard=True),
        _world("Birch", 1),
        _world("Cedar", 2),
        _world("Dune", 3),
        _world("Elm", 4, 150, shipyard=True),
        System(id="void", name="Void", q=1, r=1, objective=2),
    ),
    lanes=(
        ("alder", "birch"),
        ("birch", "cedar"),
        ("cedar", "dune"),
        ("dune", "elm"),
        ("birch", "void"),
        ("void", "cedar"),
    ),
)


class Game:
    def __init__(self, *, seed="seed", **settings):
        self.world = building.new_world(MAP, plain_rules(**settings), salt="salt")
        self.seed = seed
        self.events = []
        self.join("Red", capital="alder")
        self.join("Blue", capital="elm", navigation=3)

    def join(self, name, **more):
        building.add_faction(self.world, name, treasury=1000, ship_designs=SHIPS, squadron_designs=SQUADRONS, **more)

    def fleet(self, faction, system, *designs, name="", stance="fight", troops=(), squadrons=()):
        """Troops and squadrons go aboard its first ship."""
        name = name or f"{faction.title()} {len(self.world.fleets_of(faction)) + 1}"
        fleet = building.add_fleet(self.world, faction, system, name, designs, stance=stance)
        self._fill(fleet.ships[0], troops, squadrons)
        return fleet

    def garrison(self, faction, zone, *troops):
        garrison = building.claim_zone(self.world, faction, zone)
        self._fill(zone, troops, ())
        return garrison

    def base(self, faction, zone, *squadrons, design="Fort"):
        building.claim_zone(self.world, faction, zone)
        base = building.add_base(self.world, zone, design)
        self._fill(base, (), squadrons)
        return base

    def _fill(self, place, troops, squadrons):
        for unit_type in troops:
            building.add_troops(self.world, place, unit_type)
        for design in squadrons:
            building.add_squadron(self.world, place, design)

    def now(self, fleet):
        """That fleet as it is now, or None if it is gone."""
        return self.world.fleets.get(fleet.id)

    def ship(self, ship):
        return next((hull for _, hull in self.world.hulls() if hull.id == ship.id), None)

    def troops_in(self, zone):
        return self.world.garrisons[zone].troops

    def treasury(self, faction):
        return self.world.factions[faction].treasury

    def view(self, faction):
        if not self.events:
            building.finish(self.world)
        return faction_view(self.world, faction)

    def refusal(self, faction, *written):
        """Why the last of these orders is refused, or None."""
        return orders.review_orders(self.view(faction), written)[-1].refusal

    def told(self, faction, kind):
        return [event for event in events_for(faction, self.events) if isinstance(event, kind)]

    @property
    def battles(self):
        return turn.open_battles(self.world)

    @property
    def battle(self):
        (only,) = self.battles
        return only

    def resolve(self, *, fight=None, may_fail=False, **written):
        if not self.events:
            building.finish(self.world)
        seed = f"{self.seed} {self.world.turn}"
        events = self._step(turn.resolve_orders(self.world, written, seed, fight=fight or _never))
        assert may_fail or not [event.cause for event in events if isinstance(event, OrderFailed)]

    def close(self):
        self._step(turn.close_turn(self.world, f"{self.seed} {self.world.turn}"))

    def play(self, **written):
        """A whole turn in which nothing is left to fight."""
        self.resolve(**written)
        assert not self.battles
        self.close()

    def result(self, result, battle=None, **more):
        self._step(turn.apply_result(self.world, (battle or self.battle).key, result, **more))

    def space(self, winner, *ships, battle=None, loss_dice=None, **more):
        self.result(BattleResult(winner=winner, turns=8, ships=ships, **more), battle, loss_dice=loss_dice)

    def ground(self, winner, *, battle=None, attacker=None, defender=None):
        sides = {"attacker": SideOutcome(**attacker or {}), "defender": SideOutcome(**defender or {})}
        self.result(GroundResult(winner=winner, **sides), battle)

    def edit(self, edit):
        if not self.events:
            building.finish(self.world)
        self._step(apply_edit(self.world, edit))

    def _step(self, outcome):
        world, events = outcome
        assert reconcile(self.world, events, world) == []
        check_world(world)
        self.world = world
        self.events += events
        return events


def marked(ship, fate="survived", threshold=6, **damage):
    """A ship's outcome, with these marks on its record sheet."""
    return ShipOutcome(id=ship.id, fate=fate, threshold=threshold, damage=replace(ship.damage, **damage))


def _never(setup, seed):
    raise AssertionError("no overrun should come to a fight here")
