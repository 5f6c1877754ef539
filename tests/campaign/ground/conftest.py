"""A landing that waits for its table: Red, with ortillery and an ace overhead, against Blue's garrison."""

from dataclasses import dataclass

import pytest
from django.urls import reverse

from campaign.models.battles import Battle
from campaign.services.battles.battles import zone_battle
from campaign.strategy.setup import building
from groundbridge.settings import GroundRules
from spacebattle.ships.designs import Fitting, ShipDesign, SquadronDesign
from tests.cast import Cast, small_world

MONITOR = ShipDesign(name="Monitor", mass=40, thrust=2, systems=(Fitting("ortillery"), Fitting("fighter-bay")))


@dataclass
class Landing:
    cast: Cast
    battle: Battle

    def url(self, route, *args):
        return reverse(f"ground:{route}", args=[self.cast.slug, self.battle.id, *args])

    def api(self, route):
        return reverse(f"api:ground-{route}", args=[self.cast.slug, self.battle.id])

    def unit(self, name):
        frozen = zone_battle(self.battle).battle
        return next(unit for unit in frozen.attacker.units + frozen.defender.units if unit.name == name)

    def status(self):
        self.battle.refresh_from_db()
        return self.battle.status

    def garrison(self):
        return self.cast.world().garrisons["target-port"]


def invasion_world(**ground_rules):
    world = small_world(ground=GroundRules(**{"even_games": False} | ground_rules))
    fleets = {fleet.name: fleet for fleet in world.fleets.values()}
    del world.fleets[fleets["Picket"].id]
    building.add_troops(world, fleets["Spear"].ships[-1], "Imperial commander", name="General Veers")
    building.add_troops(world, fleets["Spear"].ships[-1], "AT-AT", name="Blizzard One")
    building.add_troops(world, "target-port", "Rebel hero", name="Major Derlin")
    monitor = building.add_ship(world, fleets["Spear"], MONITOR, "Thunderer")
    building.add_squadron(world, monitor, SquadronDesign(name="Bomber", options=("torpedo",), ace=True), "Scimitar")
    return building.finish(world)


@pytest.fixture
def make_landing(make_cast, run_jobs):
    def make(options=None, **ground_rules):
        cast = make_cast(invasion_world(**ground_rules), **(options or {}))
        cast.invade()
        cast.resolve()
        run_jobs()
        return Landing(cast, cast.open_battle())

    return make


@pytest.fixture
def landing(make_landing):
    return make_landing()
