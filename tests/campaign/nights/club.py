"""A club whose factions each invade the next one's outpost in the first turn."""

from dataclasses import dataclass
from typing import get_args

from django.utils import timezone

from campaign.models.campaigns import Campaign
from campaign.models.users import User
from campaign.services.access import access_to
from campaign.services.campaigns import RunningOptions, create_campaign
from campaign.services.nights import meetings
from campaign.services.play.deadlines import Weekday
from campaign.strategy.setup import building
from campaign.strategy.state.forces import Landing
from campaign.strategy.state.starmap import Planet, StarMap, System, Zone
from tests.cast import CRUISER, TRANSPORT
from tests.plain_rules import plain_rules

NAMES = ["Ada", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]


def _system(name, q, r, income):
    planet = Planet(name=f"{name} Prime", income=income, zones=(Zone(id=f"{name.lower()}-port", name=f"{name} Port"),))
    return System(id=name.lower(), name=name, q=q, r=r, planet=planet)


def club_world(factions, invasions, rules=None):
    numbers = range(factions)
    homes = [_system(f"Home{n}", n, 0, 50) for n in numbers]
    posts = [_system(f"Post{n}", n, 1, 100 - 5 * n) for n in numbers]
    lanes = [(f"home{n}", f"post{(n + step) % factions}") for n in numbers for step in (0, 1)]
    starmap = StarMap(systems=(*homes, *posts), lanes=tuple(lanes))
    world = building.new_world(starmap, rules or plain_rules(), salt="club")
    squad = next(kind for kind in world.troop_types if kind.kind == "squad")
    for n in numbers:
        building.add_faction(world, f"House {NAMES[n]}", id=f"f{n}", capital=f"home{n}", ship_designs=[CRUISER])
        building.claim(world, f"f{n}", f"post{n}")
        building.add_troops(world, f"post{n}-port", squad, 6)
    for n in range(invasions):
        fleet = building.add_fleet(world, f"f{n}", f"home{n}", f"Fleet {n}", [CRUISER, TRANSPORT, TRANSPORT])
        for ship in fleet.ships[1:]:
            building.add_troops(world, ship, squad, 3)
        target = f"post{(n + 1) % factions}"
        fleet.route, fleet.landings = (target,), (Landing(zone=f"{target}-port"),)
    return building.finish(world)


@dataclass
class Club:
    campaign: Campaign
    referee: User
    players: list[User]

    def access(self, user=None):
        return access_to(user or self.referee, self.campaign.slug)

    def refresh(self):
        self.campaign.refresh_from_db()
        return self.campaign

    def answer(self, user, answer):
        day = meetings.day_of(self.campaign, meetings.coming_night(self.campaign))
        meetings.set_answer(self.access(user), day, answer)


def distant_weekday():
    """So that no test runs into a night that is under way."""
    return get_args(Weekday)[(timezone.now().weekday() + 3) % 7]


def found_club(make_user, factions, invasions, rules=None, **options):
    referee, players = make_user("umpire"), [make_user(name) for name in NAMES[:factions]]
    options = RunningOptions(**{"night_day": distant_weekday()} | options)
    campaign = create_campaign(referee, "The club", club_world(factions, invasions, rules), options, secret="club")
    for n, user in enumerate(players):
        campaign.seats.filter(faction=f"f{n}").update(user=user)
    return Club(campaign, referee, players)
