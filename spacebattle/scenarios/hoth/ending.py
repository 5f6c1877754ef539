"""The end of a turn: grappling, the jump, the floating map and victory (F11 to F13)."""

from spacebattle.engine import harm
from spacebattle.engine.edition import Phase
from spacebattle.engine.state import Ordnance, Ship, Squadron
from spacebattle.engine.table import Table
from spacebattle.engine.victory import finish
from spacebattle.geometry import TOLERANCE, is_within
from spacebattle.scenarios.hoth import board
from spacebattle.scenarios.hoth.events import Cause, RunReport
from spacebattle.scenarios.hoth.forces import IMPERIAL, REBEL
from spacebattle.scenarios.hoth.state import falcon_of, run_of

GRAPPLE_REACH = 1
_GRAPPLES_ON, _CUT_ON = 3, 5


def _is_alongside(shuttle: Ship, falcon: Ship) -> bool:
    is_matched = (shuttle.course, shuttle.velocity) == (falcon.course, falcon.velocity)
    return is_matched and is_within(shuttle, falcon, GRAPPLE_REACH)


def _throw_grapples(table: Table) -> None:
    falcon = falcon_of(table)
    for shuttle in table.seen[IMPERIAL]:
        if falcon.presence == "seen" and shuttle.fit.count("grapple") and _is_alongside(shuttle, falcon):
            face = table.dice.roll()
            is_fast = face >= _GRAPPLES_ON
            table.log(RunReport(table.turn, "F12", (face,), "grappled" if is_fast else "grapple-missed", shuttle.id))
            if is_fast:
                run_of(table).grappled_by.append(shuttle.id)


def _is_boarded(table: Table) -> bool:
    """The crew has one try at each grapple."""
    run = run_of(table)
    shuttles, run.grappled_by = run.grappled_by, []
    for shuttle in shuttles:
        face = table.dice.roll()
        table.log(RunReport(table.turn, "F12", (face,), "grapple-cut" if face >= _CUT_ON else "grapple-held", shuttle))
        if face < _CUT_ON:
            return True
    return False


def _is_at_the_edge(falcon: Ship) -> bool:
    return falcon.x <= board.JUMP_ZONE + TOLERANCE


def _hindrance(table: Table, falcon: Ship) -> Cause | None:
    if run_of(table).held_by:
        return "held"
    if not falcon.fit.count("ftl"):
        return "no-hyperdrive" if falcon.fit.thrust else "no-drives"
    return None if falcon.fit.thrust else "no-drive"


def _jumps(table: Table, falcon: Ship) -> bool:
    run = run_of(table)
    if hindrance := _hindrance(table, falcon):
        table.log(RunReport(table.turn, "F11", (), "cannot-jump", cause=hindrance))
        return False
    face = table.dice.roll()
    is_away = face >= run.jump_needs
    table.log(RunReport(table.turn, "F11", (face,), "jumped" if is_away else "jump-failed"))
    run.jumps_failed += not is_away
    return is_away


def _slide(table: Table, dx: float, dy: float) -> None:
    """Move everything together. Whatever is then off the map is put on its nearest edge."""
    pieces: list[Ship | Squadron | Ordnance] = [*table.all_afloat(), *table.flying(), *table.ordnance.values()]
    for piece in pieces:
        place = board.MAP.nearest(piece.x + dx, piece.y + dy)
        if place != piece.place:
            piece.x, piece.y = place
            if isinstance(piece, Ship):
                piece.path = ()
            table.touch(piece)


def _float_map(table: Table, falcon: Ship) -> None:
    is_new_run = _is_at_the_edge(falcon)
    dx = board.FLOAT_TO - falcon.x if is_new_run or falcon.x > board.WIDTH + TOLERANCE else 0
    dy = 0 if board.MAP.holds(0, falcon.y) else board.DEPTH / 2 - falcon.y
    _slide(table, dx, dy)
    if dx or dy:
        run_of(table).floats += 1
        edge: Cause = "west" if is_new_run else "east" if dx else "north" if dy < 0 else "south"
        table.log(RunReport(table.turn, "F11", (), "floated", cause=edge))
        for ship in table.all_afloat():
            ship.velocity = min(ship.velocity, board.MOST_ENTRY_SPEED)
            table.touch(ship)


def _judge(table: Table) -> None:
    falcon = falcon_of(table)
    conceding = [side for side in table.sides if table.forces[side].breaking_off]
    if falcon.presence == "gone":
        finish(table, None, "the Falcon was destroyed", "F13")
    elif _is_boarded(table):
        harm.capture(table, falcon, "F12")
        finish(table, IMPERIAL, "grapple capture", "F13")
    elif _is_at_the_edge(falcon) and _jumps(table, falcon):
        harm.withdraw(table, falcon, "jumped")
        finish(table, REBEL, "jump to lightspeed", "F13")
    elif len(conceding) == 1:
        finish(table, table.enemy[conceding[0]], "broke off", "F13")
    elif conceding or table.turn >= table.setup.turn_limit:
        finish(table, None, "both broke off" if conceding else "turn limit", "F13")
    else:
        _float_map(table, falcon)


GRAPPLE = Phase("grapple", _throw_grapples)
JUDGE = Phase("judge", _judge)
