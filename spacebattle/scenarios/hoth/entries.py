"""Coming on to the map: each side's choice of place, speed, flight type and torpedoes (F1, F2, F5)."""

from spacebattle.decisions import IllegalAnswer
from spacebattle.engine.edition import Question
from spacebattle.engine.orders import not_on_offer
from spacebattle.engine.state import Ship, Squadron
from spacebattle.engine.table import Table
from spacebattle.scenarios.hoth import board, forces
from spacebattle.scenarios.hoth.decisions import Entries, Entry, EntryDecision, EntryOptions
from spacebattle.scenarios.hoth.events import RunReport
from spacebattle.scenarios.hoth.state import Arrival, run_of


def ask_how_they_enter(table: Table) -> None:
    """Ask the side whose pieces are next in line, if any are."""
    if arriving := run_of(table).arriving:
        side = arriving[0].side
        pieces = tuple(_options(table, arrival) for arrival in arriving if arrival.side == side)
        table.ask(EntryDecision, side, pieces=pieces)


def flight_types(table: Table, arrival: Arrival) -> tuple[forces.FlightType, ...]:
    types = forces.FLIGHT_TYPES[arrival.side]
    if arrival.row == forces.ROGUE:
        return types[:1]
    if arrival.row == forces.POOL:
        return tuple(kind for kind in types if kind.id not in run_of(table).drawn_from_pool)
    return types


def _options(table: Table, arrival: Arrival) -> EntryOptions:
    areas: tuple[board.Area, ...] = (board.EAST_EDGE,)
    if arrival.side == forces.IMPERIAL:
        areas = board.OTHER_EDGES if arrival.row else (board.PICKET,)
    if arrival.piece in table.ships:
        return EntryOptions(arrival.piece, areas, *forces.role_of(arrival.piece).speeds)
    types = flight_types(table, arrival)
    return EntryOptions(
        arrival.piece,
        areas,
        types=tuple(kind.id for kind in types),
        torpedo_types=tuple(kind.id for kind in types if kind.takes_torpedoes),
        type_labels=tuple(f"{kind.name}: {kind.role}" for kind in types),
    )


def _piece(table: Table, piece_id: str) -> Ship | Squadron:
    return table.ships.get(piece_id) or table.squadrons[piece_id]


def _place(piece: Ship | Squadron, entry: Entry) -> tuple[float, float]:
    return piece.x if entry.x is None else entry.x, piece.y if entry.y is None else entry.y


def _check(table: Table, decision: EntryDecision, entries: Entries) -> None:
    unplaced = {options.piece: options for options in decision.pieces}
    for entry in entries.pieces:
        options = unplaced.pop(entry.piece, None)
        if options is None:
            raise not_on_offer("piece", entry.piece, [options.piece for options in decision.pieces])
        piece = _piece(table, entry.piece)
        if refusal := _refusal(piece, options, entry):
            raise IllegalAnswer(refusal, place=piece.name)


def _refusal(piece: Ship | Squadron, options: EntryOptions, entry: Entry) -> str | None:
    x, y = _place(piece, entry)
    if not any(area.holds(x, y) for area in options.areas):
        return f"({x:g}, {y:g}) is not where it may enter: {' or '.join(area.name for area in options.areas)}"
    if entry.course is not None and not 1 <= entry.course <= 12:
        return f"a course is from 1 to 12, not {entry.course}"
    if entry.velocity is not None and not options.least_velocity <= entry.velocity <= options.most_velocity:
        speeds = f"{options.least_velocity} to {options.most_velocity}"
        return f"it enters at velocity {speeds}, not {entry.velocity}"
    if entry.type and entry.type not in options.types:
        return not_on_offer("type", entry.type, list(options.types)).cause
    if entry.torpedoes and (entry.type or next(iter(options.types), "")) not in options.torpedo_types:
        return "only X-wings and Y-wings carry proton torpedoes (F5)"
    return None


def _apply(table: Table, decision: EntryDecision, entries: Entries) -> None:
    run, chosen = run_of(table), {entry.piece: entry for entry in entries.pieces}
    for arrival in [arrival for arrival in run.arriving if arrival.side == decision.side]:
        run.arriving.remove(arrival)
        piece, entry = _piece(table, arrival.piece), chosen.get(arrival.piece, Entry(arrival.piece))
        piece.x, piece.y = map(float, _place(piece, entry))
        if isinstance(piece, Ship):
            piece.course = entry.course or piece.course
            piece.velocity = piece.velocity if entry.velocity is None else entry.velocity
        else:
            piece.facing = entry.course or piece.facing
            _equip(table, piece, arrival, entry)
        table.touch(piece)
        rule = "F5" if entry.torpedoes else "F2" if arrival.row else "F1"
        table.log(RunReport(table.turn, rule, (), "entered-with-torpedoes" if entry.torpedoes else "entered", piece.id))


def _equip(table: Table, flight: Squadron, arrival: Arrival, entry: Entry) -> None:
    kind = next(kind for kind in flight_types(table, arrival) if entry.type in ("", kind.id))
    flight.name = f"{flight.name} ({kind.name})"
    flight.options = (*kind.options, kind.id)
    if entry.torpedoes:
        flight.options += (forces.PROTON_TORPEDOES,)
    if arrival.row == forces.ROGUE:
        flight.options += (forces.ROGUE,)
    if arrival.row == forces.POOL:
        run_of(table).drawn_from_pool.append(kind.id)
    flight.endurance = table.fighter_type(flight).endurance


ENTRIES = Question(EntryDecision, Entries, _check, _apply)
