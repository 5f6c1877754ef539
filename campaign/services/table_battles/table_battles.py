"""A space battle played at a table: what each side is shown of it, and the door that its result comes in by."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from msgspec.structs import replace

from campaign.models.battles import Battle, ResultReport
from campaign.models.campaigns import Mode
from campaign.services.access import BattleAccess
from campaign.services.battles import battles, result_history, result_reports
from campaign.services.battles.result_history import Comparison
from campaign.services.battles.result_reports import UNSAID, Seen
from campaign.services.table_battles.result_summaries import differences
from campaign.strategy.turn import LossDice
from spacebattle.results.result import BattleResult
from spacebattle.results.table_results import check_table_result, result_doubts
from spacebattle.setup import BattleSetup, LandingEntry, ShipEntry, Side, SquadronEntry


def table_setup(access: BattleAccess) -> BattleSetup:
    """The forces as this person may see them.

    Record sheets lie open at a table, and either side must be able to mark them all. The enemy's troops and standing
    orders stay secret, and so does each of its landings until a report says that it left its ship. A battle that the
    site settled with no replay (C31, C32) is shown in the same way.
    """
    battle = access.battle
    if battle.kind != Battle.Kind.SPACE:
        raise Http404
    unrecorded = None if battle.replays.exists() else battles.space_result(battle)
    if battle.mode != Mode.TABLE and not access.sees_all and not unrecorded:
        raise PermissionDenied("This battle is not being played at a table. A referee can change that.")
    setup = battles.space_battle(battle).setup
    reports = result_history.history(result_history.standing_report(battle))
    seen = {landing.id for report in reports for landing in reported(report).landings}
    seen |= {landing.id for landing in unrecorded.landings} if unrecorded else set()
    first, second = (
        side if access.can_see(number) else _across_the_table(side, seen) for number, side in enumerate(setup.sides)
    )
    return replace(setup, sides=(first, second))


def reported(report: ResultReport) -> BattleResult:
    result = battles.space_result(report)
    assert result is not None
    return result


def compare_reports(access: BattleAccess, setup: BattleSetup, report: ResultReport | None) -> Comparison | None:
    """`setup` is this person's `table_setup`. None if the report is the first."""
    earlier = result_history.compared_report(report) if report else None
    if report is None or earlier is None:
        return None
    found = differences(setup, (reported(earlier), earlier.loss_dice), (reported(report), report.loss_dice))
    return result_reports.comparison(access, earlier, report, found)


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
    note: str | None = None,
    *,
    loss_dice: LossDice | None = None,
    final: bool = False,
    sure: bool = False,
    seen: Seen = UNSAID,
) -> ResultReport:
    """Report a result or, for a referee who makes it `final`, settle the battle with it.

    It is checked against what this person may see, so that a refusal tells them nothing more. A correction that
    gives no note or no dice keeps those that were entered.
    """
    setup, standing = table_setup(access), result_history.standing_report(access.battle)
    check_table_result(setup, result)
    if not sure:
        asked = result_doubts(setup, reported(standing)) if standing else []
        result_reports.ask_first(result_doubts(setup, result), asked)
    base = result_history.find_report(access.battle, seen.corrects)
    if base is None and standing and (final or access.side in (None, standing.side)):
        base = standing
    if base:
        note = base.note if note is None else note
        loss_dice = base.loss_dice if loss_dice is None else loss_dice
    enter = result_reports.settle_result if final else result_reports.report_result
    return enter(access, result, note or "", loss_dice=loss_dice, seen=seen)
