"""A campaign that waits on its battles, with one at each stage from open to disputed."""

from datetime import timedelta

from django.utils import timezone
from msgspec.structs import replace

from campaign.models.campaigns import Mode
from campaign.services import umpire
from campaign.services.battles import battles, missions, result_reports
from campaign.services.ground import briefings, miniatures, tallies
from campaign.services.online.campaign_games import game_of
from campaign.strategy import orders
from campaign.strategy.setup import building
from groundbridge.briefings.pack import Rewrite
from groundbridge.briefings.tally import Tally
from groundbridge.result import GroundResult, SideOutcome
from groundbridge.troops.units import Casualty
from spacebattle.catalogue import starter_designs
from spacebattle.results.result import BattleResult, ShipOutcome
from spacebattle.ruleset import Ruleset
from spacebattle.ships.damage import Damage
from tests.formats.making import games, hunts
from tests.formats.making.club import CORVETTE, CRUISER, SQUAD, TRANSPORT, WALKER, Club, do_jobs, world_of
from tests.plain_rules import plain_rules

IN_SPACE = ("open-sky", "told-sky", "moot-sky", "wire", "deep")
ON_GROUND = ("open-land", "told-land", "moot-land")


def make():
    club = Club("Tables", _world(), space_mode="table")
    mission = missions.campaign_missions(club.campaign)[0]
    missions.add_mission(club.access(), replace(mission, key="club-night", name="Club night"))
    miniatures.list_miniatures(club.access("red"), {SQUAD: 30, WALKER: 1})
    for system in ON_GROUND:
        club.order("red", orders.Land(fleet=club.fleet(f"Red {system}").id, zone=f"{system}-port"))
    club.resolve()
    _report_in_space(club)
    _report_on_ground(club)
    battles.set_game_night(club.at("open-sky"), timezone.now() + timedelta(days=3))
    hunts.play(*(lambda who=who: umpire.place_at_battle(club.at("deep", who)) for who in ("red", "blue")))
    battles.set_mode(club.at("wire"), Mode.ONLINE)
    do_jobs()
    games.play_until(game_of(club.at("wire").battle).id, "fire")
    return club.campaign


def _world():
    rules = plain_rules(space=Ruleset(modules=("subships",)))
    lanes = [("home", system) for system in (*IN_SPACE, *ON_GROUND, "keep")]
    world = world_of(lanes, {"red": "home", "blue": "keep"}, rules)
    ordinary, with_subships = (starter_designs("empire", modules=modules).ships for modules in ((), ("subships",)))
    for faction in world.factions:
        for system in IN_SPACE:
            name = f"{faction.title()} {system}"
            fleet = building.add_fleet(world, faction, system, name, [CRUISER, CORVETTE])
            if system == "deep":
                building.add_ship(
                    world, fleet, next(one for one in with_subships if one not in ordinary)
                ).subship = True
    for system in ON_GROUND:
        building.claim(world, "blue", system)
        building.add_troops(world, f"{system}-port", SQUAD, 3)
        transport = building.add_fleet(world, "red", system, f"Red {system}", [TRANSPORT]).ships[0]
        building.add_troops(world, transport, SQUAD, 3)
        building.add_troops(world, transport, WALKER)
    return world


def _report_in_space(club):
    for system in ("told-sky", "moot-sky"):
        cruiser, corvette = club.fleet(f"Blue {system}").ships
        outcomes = (
            ShipOutcome(id=cruiser.id, damage=Damage(boxes=5), threshold=5),
            ShipOutcome(id=corvette.id, fate="destroyed"),
        )
        result = BattleResult(winner="Red", turns=4, ships=outcomes)
        report = result_reports.report_result(club.at(system, "red"), result, "Played on Tuesday.")
    result_reports.dispute_result(club.at("moot-sky", "blue"), report.id, "The corvette jumped out.")


def _report_on_ground(club):
    def first_unit(system, role):
        return getattr(battles.zone_battle(club.at(system).battle).battle, role).units[0].id

    briefings.rewrite_pack(club.at("open-land"), Rewrite(title="The Long Walk", turns=7))
    for who, role in (("red", "attacker"), ("blue", "defender")):
        tally = Tally(turn=3, lost={first_unit("open-land", role): 2}, morale_failed=who == "blue")
        tallies.save_tally(club.at("open-land", who), role, tally)
    for system in ("told-land", "moot-land"):
        lost = SideOutcome(casualties=(Casualty(unit=first_unit(system, "defender"), men_lost=3),))
        result = GroundResult(winner="attacker", turns=6, defender=lost)
        report = result_reports.report_result(club.at(system, "red"), result, "Over by ten.")
    result_reports.dispute_result(club.at("moot-land", "blue"), report.id, "We held the ridge.")
