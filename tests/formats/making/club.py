"""The people at the kept site, and the small worlds that they play in."""

from msgspec.structs import replace

from campaign.models.users import User
from campaign.services import jobs, snapshots
from campaign.services.access import access_to, battle_access
from campaign.services.campaigns import RunningOptions, create_campaign
from campaign.services.play import orders, turns
from campaign.services.referee.edits import edit_world
from campaign.strategy.settings import CampaignRules
from campaign.strategy.setup import building
from campaign.strategy.state.starmap import Planet, StarMap, System, Zone
from groundbridge.troops.starters import STARTER_CATALOGUE
from spacebattle.catalogue import starter_designs

CRUISER, CORVETTE, CARRIER = "Strike Cruiser", "Patrol Corvette", "Escort Carrier"
TRANSPORT, BOMBARD, BASE = "Assault Transport", "Bombard Frigate", "Garrison Base"
FIGHTER, RAIDER = "TIE Fighter", "TIE Experimental"
SQUAD, HERO, SHUTTLE, WALKER = "Stormtrooper squad", "Imperial commander", "Imperial assault shuttle", "AT-ST"


def person(name):
    return User.objects.filter(username=name).first() or User.objects.create_user(name)


def do_jobs():
    while job := jobs.run_next():
        assert not job.error, job.error


def world_of(lanes, capitals, rules: CampaignRules):
    """Each system has a shipyard in its `port` zone, and `hills`. Every faction has the same few designs."""

    def system(number, name):
        zones = (Zone(id=f"{name}-port", name="Port"), Zone(id=f"{name}-hills", name="Hills", terrain="hills"))
        planet = Planet(name=f"{name.title()} Prime", income=40, zones=zones, shipyard=True)
        return System(id=name, name=name.title(), q=number % 4, r=number // 4, planet=planet, objective=number % 2)

    names = dict.fromkeys(name for lane in lanes for name in lane)
    starmap = StarMap(systems=tuple(system(*numbered) for numbered in enumerate(names)), lanes=tuple(lanes))
    troops = [replace(kind, army="") for kind in STARTER_CATALOGUE if kind.name in (SQUAD, HERO, SHUTTLE, WALKER)]
    world = building.new_world(starmap, rules, "kept", troops)
    navy = starter_designs("empire", rules.space.edition)
    wanted = (CRUISER, CORVETTE, CARRIER, TRANSPORT, BOMBARD, BASE, FIGHTER, RAIDER)
    for faction, capital in capitals.items():
        building.add_faction(
            world,
            faction.title(),
            capital=capital,
            treasury=2000,
            ship_designs=[design for design in navy.ships if design.name in wanted],
            squadron_designs=[design for design in navy.squadrons if design.name in wanted],
        )
    return world


class Club:
    """One campaign. Each faction is played by the account of its name."""

    def __init__(self, name, world, **options):
        self.referee = person("referee")
        options = RunningOptions(**options)
        self.campaign = create_campaign(self.referee, name, building.finish(world), options, secret=name)
        for faction in world.factions:
            self.campaign.seats.filter(faction=faction).update(user=person(faction))

    @property
    def world(self):
        self.campaign.refresh_from_db()
        return snapshots.head_world(self.campaign)

    def access(self, who="referee"):
        return access_to(person(who), self.campaign.slug)

    def at(self, system, who="referee"):
        return battle_access(person(who), self.campaign.slug, self.campaign.battles.unsettled().get(system=system).id)

    def fleet(self, name):
        return next(fleet for fleet in self.world.fleets.values() if fleet.name == name)

    def order(self, faction, *written):
        for order in written:
            orders.save_order(self.access(faction), order, turn=self.world.turn)

    def edit(self, *edits):
        for edit in edits:
            edit_world(self.access(), edit, f"To keep an edit of the kind {edit.kind}.")

    def close_orders(self):
        turns.resolve_now(self.access(), turn=self.world.turn)

    def resolve(self):
        self.close_orders()
        do_jobs()
