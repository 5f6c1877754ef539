"""Secondary moves, screening, rearming and the risk of shooting at missiles (FB10)."""

from spacebattle.editions.fleetbook import sequence
from spacebattle.editions.fleetbook.events import FleetBookNews, FleetBookReport
from spacebattle.effects import one_on
from spacebattle.engine import dogfights, flight, harm
from spacebattle.engine.edition import Phase
from spacebattle.engine.state import Squadron
from spacebattle.engine.table import Table
from spacebattle.events import Fired, SquadronReport

SECONDARY_MOVE_REACH = 12
_NEEDS = ("squadrons",)


def secondary_reach(table: Table, squadron: Squadron) -> float:
    is_caught = dogfights.in_contact(squadron, table.flying(table.enemy[squadron.side]))
    return SECONDARY_MOVE_REACH if squadron.can_fight and not is_caught else 0


def _follow_ships(table: Table) -> None:
    for squadron in table.flying():
        if squadron.screening is None:
            continue
        ship = table.ships[squadron.screening]
        if ship.presence == "seen":
            squadron.facing = ship.course
            flight.move_with(table, squadron, ship)
        else:
            squadron.screening = None
            table.touch(squadron)


def _tie_up_raiders(table: Table) -> None:
    """Each screen that no enemy has taken on draws one of the squadrons that are attacking its ship into a dogfight."""
    for screen in table.flying():
        enemies = table.flying(table.enemy[screen.side])
        if screen.screening is None or not screen.can_fight or screen.fought:
            continue
        if dogfights.in_contact(screen, enemies) or any(enemy.target == screen.id for enemy in enemies):
            continue
        if raiders := [enemy for enemy in enemies if enemy.target == screen.screening]:
            raider = next((enemy for enemy in raiders if enemy.id == screen.target), raiders[0])
            raider.target, raider.aim, raider.x, raider.y = screen.id, "", screen.x, screen.y
            screen.target, screen.aim = raider.id, ""
            table.touch(raider)
            table.log(FleetBookReport(table.turn, "FB10", (), raider.id, "tied-up", other=screen.id))


def _roll_to_rearm(table: Table, report: SquadronReport) -> None:
    if report.news != "landed":
        return
    squadron, face = table.squadrons[report.squadron], table.dice.roll()
    news: FleetBookNews = "grounded" if face == 1 else "quick-turnaround" if face == 6 else "slow-turnaround"
    if face == 1:
        squadron.broken, squadron.endurance = True, 0
    elif face == 6:
        squadron.rearms_turn = table.turn
    table.log(FleetBookReport(table.turn, "FB10", (face,), squadron.id, news, seen_by=squadron.side))


def _risk_the_blast(table: Table, shot: Fired) -> None:
    """Each missile shot down costs a fighter if another die shows 6."""
    if shot.kills and shot.attacker in table.squadrons and shot.target in table.ordnance:
        hit = one_on(6).roll(table.dice, shot.kills, 0)
        harm.blast(table, "FB10", shot.target, "missile-blast", table.squadrons[shot.attacker], hit)


LISTENERS = ((SquadronReport, _roll_to_rearm), (Fired, _risk_the_blast))
PRIMARY_MOVE = flight.move_phase("move-fighters", reach=flight.full_speed, first=sequence.loser, screening=True)
SECONDARY_MOVE = flight.move_phase("secondary-move", reach=secondary_reach, first=sequence.loser, cost=1)
FOLLOW_SHIPS = Phase("screens-follow", _follow_ships, needs=_NEEDS)
TIE_UP_RAIDERS = Phase("screens-engage", _tie_up_raiders, needs=_NEEDS)
