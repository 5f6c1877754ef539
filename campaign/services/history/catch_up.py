"""Where a faction stands, for someone who has just taken its seat or has been away. Built from its view alone."""

from uuid import UUID

from django.template.defaultfilters import pluralize
from msgspec import Struct

from campaign.models.battles import Battle
from campaign.services.access import Access, visible_battles
from campaign.services.history.referee_news import referee_news
from campaign.services.play.orders import orders_of
from campaign.services.views import last_resolved_turn, view_of
from campaign.strategy.orders import review_orders
from campaign.strategy.orders.advice import warnings
from campaign.strategy.view import FactionView
from tabletop.errors import InputError


class FleetLine(Struct, frozen=True):
    name: str
    system: str
    bound_for: str | None
    ships: int
    points: int
    troop_sgp: int
    engaged: bool


class WorldLine(Struct, frozen=True):
    system: str
    zones_held: int
    zones: int
    garrison_sgp: int


class OrderLine(Struct, frozen=True):
    words: str
    refusal: str | None


class BattleLine(Struct, frozen=True):
    id: UUID
    title: str


class CatchUp(Struct, frozen=True):
    faction: str
    last_report: int
    score: int
    place: int
    treasury: int
    allies: list[str]
    secret_objectives: list[str]
    fleets: list[FleetLine]
    worlds: list[WorldLine]
    battles: list[BattleLine]
    orders: list[OrderLine]
    slips: list[str]
    eliminated: bool = False
    referee_news: list[str] = []
    """The referee's changes in this turn that concern the faction, and what they did to its orders."""


def catch_up(access: Access) -> CatchUp:
    if access.faction is None:
        raise InputError("You play no faction in this campaign.")
    view, takes_orders = view_of(access), access.campaign.takes_orders
    orders = [written.order for written in orders_of(access)] if takes_orders else []
    own_battles = visible_battles(access).filter(status__in=Battle.UNSETTLED, combatants__faction=access.faction)
    return CatchUp(
        faction=view.me.name,
        eliminated=view.me.eliminated,
        referee_news=referee_news(access.campaign, access.faction),
        last_report=last_resolved_turn(access.campaign),
        score=view.me.score,
        place=1 + sum(rival.score > view.me.score for rival in view.factions.values()),
        treasury=view.me.treasury,
        allies=[view.factions[ally].name for ally in view.me.allies],
        secret_objectives=_objectives(view),
        fleets=_fleets(view),
        worlds=_worlds(view),
        battles=[BattleLine(battle.id, battle.title) for battle in own_battles],
        orders=[OrderLine(review.words, review.refusal) for review in review_orders(view, orders)],
        slips=[slip.message for slip in warnings(view, orders)] if takes_orders else [],
    )


def _objectives(view: FactionView) -> list[str]:
    verbs = {"control": "Control", "orbit": "Keep a fleet unopposed at"}
    return [
        f"{verbs[objective.kind]} {view.starmap.system(objective.system).name}, "
        f"for {objective.points} victory point{pluralize(objective.points)} a turn"
        for objective in view.me.secret_objectives
    ]


def _fleets(view: FactionView) -> list[FleetLine]:
    lines = [
        FleetLine(
            name=fleet.name,
            system=view.starmap.system(fleet.system).name,
            bound_for=view.starmap.system(fleet.destination).name if fleet.route else None,
            ships=len(fleet.ships),
            points=view.fleet_figures[fleet.id].points,
            troop_sgp=view.fleet_figures[fleet.id].troop_sgp,
            engaged=fleet.engaged,
        )
        for fleet in view.fleets.values()
    ]
    return sorted(lines, key=lambda line: (-line.points, line.name))


def _worlds(view: FactionView) -> list[WorldLine]:
    lines = []
    for system in sorted(view.starmap.systems, key=lambda system: system.name):
        if held := [zone.id for zone in system.zones if zone.id in view.garrisons]:
            garrison = sum(view.zone_figures[zone].sgp for zone in held)
            lines.append(WorldLine(system.name, len(held), len(system.zones), garrison))
    return lines
