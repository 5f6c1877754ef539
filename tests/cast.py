"""The standard cast: a referee, a player, an ally, an enemy and an outsider at one small campaign.

    home - border - target - keep
      |
    haven

Red holds `home` and has the fleet Spear there, with troops aboard. Green, its ally, holds `haven`. Blue holds `keep`,
and `target` with a garrison and the fleet Picket. `cast.invade()` orders a space battle and then a landing.
"""

from dataclasses import dataclass

import pytest

from campaign.models.campaigns import Campaign
from campaign.models.users import User
from campaign.services import snapshots, views
from campaign.services.access import access_to, battle_access
from campaign.services.campaigns import RunningOptions, create_campaign
from campaign.services.play import orders, turns
from campaign.strategy.orders import Land, Move
from campaign.strategy.setup import building
from campaign.strategy.state.starmap import Planet, StarMap, System, Zone
from spacebattle.ships.designs import ShipDesign
from tabletop.conversion import convert
from tests.plain_rules import plain_rules

_BATTERIES = {"type": "battery-b", "arcs": "PFS", "count": 3}
CRUISER = convert({"name": "Cruiser", "mass": 32, "thrust": 4, "systems": [_BATTERIES, {"type": "screen"}]}, ShipDesign)
CUTTER = convert({"name": "Cutter", "mass": 10, "thrust": 2, "systems": [_BATTERIES | {"count": 1}]}, ShipDesign)
TRANSPORT = convert({"name": "Transport", "hull": "amphibious", "mass": 40, "thrust": 2}, ShipDesign)


def _system(name, q, r):
    zones = (Zone(id=f"{name}-port", name=f"{name.title()} Port"),)
    planet = Planet(name=f"{name.title()} Prime", income=50, zones=zones, shipyard=True)
    return System(id=name, name=name.title(), q=q, r=r, planet=planet)


def small_world(**rules):
    places = [("home", 0, 0), ("border", 1, 0), ("target", 2, 0), ("keep", 3, 0), ("haven", 0, 1)]
    lanes = (("home", "border"), ("border", "target"), ("target", "keep"), ("home", "haven"))
    starmap = StarMap(systems=tuple(_system(*place) for place in places), lanes=lanes)
    world = building.new_world(starmap, plain_rules(**rules), salt="cast")
    for name, colour, capital in [
        ("Red", "#cc4444", "home"),
        ("Green", "#44aa66", "haven"),
        ("Blue", "#4488dd", "keep"),
    ]:
        designs = [CRUISER, CUTTER, TRANSPORT]
        building.add_faction(world, name, colour=colour, capital=capital, treasury=500, ship_designs=designs)
    building.ally(world, "red", "green")
    squad = next(kind for kind in world.troop_types if kind.kind == "squad")
    spear = building.add_fleet(world, "red", "home", "Spear", [CRUISER, CRUISER, TRANSPORT])
    building.add_troops(world, spear.ships[-1], squad, 3)
    building.add_fleet(world, "green", "haven", "Shield", [CUTTER])
    building.claim(world, "blue", "target")
    building.add_troops(world, "target-port", squad, 2)
    building.add_fleet(world, "blue", "target", "Picket", [CUTTER, CUTTER, CUTTER])
    return building.finish(world)


@dataclass
class Cast:
    """`player` plays red, `ally` green and `enemy` blue."""

    campaign: Campaign
    referee: User
    player: User
    ally: User
    enemy: User
    outsider: User

    @property
    def slug(self):
        return self.campaign.slug

    def refresh(self):
        self.campaign.refresh_from_db()
        return self.campaign

    def access(self, user):
        return access_to(user, self.slug)

    def at(self, battle, user):
        return battle_access(user, self.slug, battle.id)

    def view(self, user):
        return views.view_of(self.access(user))

    def world(self):
        return snapshots.head_world(self.refresh())

    def fleet(self, name):
        return next(fleet for fleet in self.world().fleets.values() if fleet.name == name)

    def order(self, user, order):
        return orders.save_order(self.access(user), order, turn=self.refresh().turn)[0]

    def invade(self):
        spear = self.fleet("Spear").id
        self.order(self.player, Move(fleet=spear, to="target"))
        self.order(self.player, Land(fleet=spear, zone="target-port"))

    def resolve(self):
        """Press the referee's button. Follow it with `run_jobs()`."""
        turns.resolve_now(self.access(self.referee), turn=self.refresh().turn)

    def open_battle(self):
        return self.campaign.battles.unsettled().get()


@pytest.fixture
def make_cast(make_user):
    """`make_cast(world, space_mode="table", ...)`. A world of your own seats the three in the order of its factions."""
    people = [make_user(name) for name in ("referee", "player", "ally", "enemy", "outsider")]

    def make(world=None, **options):
        world = world or small_world()
        campaign = create_campaign(people[0], "Test campaign", world, RunningOptions(**options), secret="cast")
        players = people[1:4] if len(world.factions) > 2 else [people[1], people[3]]
        for faction, user in zip(world.factions, players, strict=False):
            campaign.seats.filter(faction=faction).update(user=user)
        return Cast(campaign, *people)

    return make


@pytest.fixture
def cast(make_cast):
    return make_cast()
