"""Tractor beams: locking on, hauling in and breaking free (F8 to F10)."""

from spacebattle.decisions import ActionOption, AttackOptions, Attacks, AttackTarget
from spacebattle.engine import harm
from spacebattle.engine.attacks import check_attacks
from spacebattle.engine.edition import ActionRule, Condition, Phase, Question
from spacebattle.engine.state import Ship
from spacebattle.engine.table import Table
from spacebattle.engine.victory import finish
from spacebattle.geometry import TOLERANCE, distance, toward
from spacebattle.scenarios.hoth.decisions import BREAK_LOCK, TractorDecision
from spacebattle.scenarios.hoth.events import RunReport
from spacebattle.scenarios.hoth.forces import FALCON_ID, IMPERIAL
from spacebattle.scenarios.hoth.state import falcon_of, run_of

LOCK_NUMBERS = ((4, 4), (8, 5), (12, 6))
"""The top of each range band, with the roll that locks on inside it."""
RANGE = LOCK_NUMBERS[-1][0]
HELD = "tractored"
CONDITIONS = {HELD: Condition(manoeuvres=False, bars=("roll", "ram"))}


def _lock_number(destroyer: Ship, falcon: Ship) -> int | None:
    gap = distance(destroyer, falcon)
    return next((number for limit, number in LOCK_NUMBERS if gap <= limit + TOLERANCE), None)


def _has_beam(ship: Ship) -> bool:
    return ship.presence == "seen" and ship.fit.count("tractor-beam") > 0


def _release(table: Table) -> None:
    run_of(table).held_by = None
    falcon = falcon_of(table)
    del falcon.marks[HELD]
    table.touch(falcon)


def _check_the_beam(table: Table) -> None:
    holder = run_of(table).held_by
    if holder and not _has_beam(table.ships[holder]):
        _release(table)
        table.log(RunReport(table.turn, "F10", (), "lock-lost", holder))


def _has_intact_drive(ship: Ship) -> bool:
    return ship.fit.thrust == ship.sheet.thrust


def _offer_break(table: Table, ship: Ship) -> ActionOption | None:
    return ActionOption(BREAK_LOCK, most_amount=12) if HELD in ship.marks and _has_intact_drive(ship) else None


def _try_to_break(table: Table) -> None:
    _check_the_beam(table)
    run, falcon = run_of(table), falcon_of(table)
    attempts, holder = falcon.declared(BREAK_LOCK), run.held_by
    if not holder or not attempts or not _has_intact_drive(falcon):
        return
    needed = 5 if holder in run.strained_against else 6
    run.strained_against.append(holder)
    face = table.dice.roll()
    table.log(RunReport(table.turn, "F10", (face,), "broke-free" if face >= needed else "held-fast", holder))
    if face >= needed:
        _release(table)
        falcon.course, falcon.velocity = attempts[0].amount, falcon.fit.thrust


def _haul_in(table: Table, destroyer: Ship, falcon: Ship) -> None:
    destroyer.busy_fire_controls += 1
    start, (from_x, from_y) = falcon.place, destroyer.path[0]
    carried = (falcon.x + destroyer.x - from_x, falcon.y + destroyer.y - from_y)
    face = table.dice.roll()
    falcon.x, falcon.y = toward(carried, destroyer.place, face)
    falcon.path = (start, carried, falcon.place)
    table.touch(falcon)
    table.log(RunReport(table.turn, "F9", (face,), "hauled", destroyer.id))
    if distance(destroyer, falcon) <= TOLERANCE:
        harm.capture(table, falcon, "F9")
        finish(table, IMPERIAL, "tractor capture", "F13")


def _work_the_beams(table: Table) -> None:
    falcon = falcon_of(table)
    if falcon.presence != "seen":
        return
    if holder := run_of(table).held_by:
        _haul_in(table, table.ships[holder], falcon)
        return
    attackers = [
        AttackOptions(ship.id, (AttackTarget(FALCON_ID, "ship", (7 - number) / 6),))
        for ship in table.seen[IMPERIAL]
        if _has_beam(ship) and ship.fit.fire_controls and (number := _lock_number(ship, falcon))
    ]
    if attackers:
        table.ask(TractorDecision, IMPERIAL, attackers=tuple(attackers))


def _lock_on(table: Table, decision: TractorDecision, answer: Attacks) -> None:
    """Once one beam holds, the rest stay off and keep their fire controls."""
    falcon = falcon_of(table)
    for attack in answer.attacks:
        destroyer = table.ships[attack.attacker]
        destroyer.busy_fire_controls += 1
        face, needed = table.dice.roll(), _lock_number(destroyer, falcon)
        is_locked = needed is not None and face >= needed
        table.log(RunReport(table.turn, "F8", (face,), "locked" if is_locked else "lock-missed", destroyer.id))
        if is_locked:
            run_of(table).held_by = destroyer.id
            falcon.velocity, falcon.marks[HELD] = 0, 1
            table.touch(falcon)
            return


BREAK = ActionRule(BREAK_LOCK, (), _offer_break)
TRACTORS = Question(TractorDecision, Attacks, check_attacks, _lock_on)
BREAK_FREE = Phase("break-lock", _try_to_break)
WORK_BEAMS = Phase("tractor-beams", _work_the_beams)
CHECK_BEAM = Phase("check-lock", _check_the_beam)
"""Comes before repairs, so that a beam which is mended in the turn it fails has still let go."""
