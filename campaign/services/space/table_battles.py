"""A space battle played at a table: what each side is shown of it, and the door that its result comes in by."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from msgspec.structs import replace

from campaign.models.battles import Battle, ResultReport
from campaign.models.campaigns import Mode
from campaign.services import battles, result_reports
from campaign.services.access import BattleAccess
from campaign.strategy.turn import LossDice
from spacebattle.result import BattleResult
from spacebattle.result_checks import check_result
from spacebattle.setup import BattleSetup, LandingEntry, ShipEntry, Side, SquadronEntry


def table_setup(access: BattleAccess) -> BattleSetup:
    """The forces as this person may see them.

    Record sheets lie open at a table, and either side must be able to mark them all. The enemy's troops and standing
    orders stay secret, and so does each of its landings until a report says that it left its ship.
    """
    battle = access.battle
    if battle.kind != Battle.Kind.SPACE:
        raise Http404
    if battle.mode != Mode.TABLE and not access.sees_all:
        raise PermissionDenied("This battle is not being played at a table. A referee can change that.")
    setup = battles.space_battle(battle).setup
    report = result_reports.standing_report(battle)
    result = battles.space_result(report) if report else None
    seen = {landing.id for landing in result.landings} if result else set()
    first, second = (
        side if access.can_see(number) else _across_the_table(side, seen) for number, side in enumerate(setup.sides)
    )
    return replace(setup, sides=(first, second))


def _across_the_table(side: Side, seen_landings: set[str]) -> Side:
    ships = tuple(
        ShipEntry(
            id=ship.id,
            name=ship.name,
            design=ship.design.as_rivals_see_it(),
            damage=ship.damage,
            zone=ship.zone,
        )
        for ship in side.ships
    )
    squadrons = tuple(
        SquadronEntry(
            id=squadron.id,
            name=squadron.name,
            design=squadron.design,
            fighters=squadron.fighters,
            home=squadron.home,
            endurance=squadron.endurance,
            torpedoes_spent=squadron.torpedoes_spent,
        )
        for squadron in side.squadrons
    )
    landings = tuple(
        LandingEntry(id=landing.id, ship=landing.ship, zone=landing.zone, units=(), shuttle_hits=landing.shuttle_hits)
        for landing in side.landings
        if landing.id in seen_landings
    )
    return Side(name=side.name, ships=ships, squadrons=squadrons, landings=landings)


def enter_result(
    access: BattleAccess,
    result: BattleResult,
    note: str = "",
    *,
    loss_dice: LossDice | None = None,
    final: bool = False,
) -> ResultReport:
    """Report a result or, for a referee who makes it `final`, settle the battle with it.

    It is checked against what this person may see, so that a refusal tells them nothing more.
    """
    check_result(table_setup(access), result)
    enter = result_reports.settle_result if final else result_reports.report_result
    return enter(access, result, note, loss_dice=loss_dice)
