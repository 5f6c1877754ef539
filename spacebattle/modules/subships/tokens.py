"""Putting tokens down, moving them, and shifting dummies about (U1 to U3, U9 to U11)."""

from collections.abc import Iterable
from math import hypot

from msgspec.structs import replace

from spacebattle.decisions import IllegalAnswer
from spacebattle.engine.deployment import form_line, line_of, stations
from spacebattle.engine.edition import Phase, Question
from spacebattle.engine.orders import not_on_offer
from spacebattle.engine.state import Ship
from spacebattle.engine.table import Table
from spacebattle.geometry import TOLERANCE
from spacebattle.modules.subships import contests, state
from spacebattle.modules.subships.decisions import (
    NAME,
    Decoy,
    DecoyDecision,
    DecoyOptions,
    Decoys,
    MoveTokensDecision,
    PlaceTokensDecision,
    TokenMove,
    TokenMoves,
    TokenOptions,
    WolfpackDecision,
    Wolfpacks,
)
from spacebattle.modules.subships.events import HuntReport
from spacebattle.modules.subships.state import Hunt, SubshipGroup, Token, hunt_of
from tabletop.errors import InputError

FEATURE = "subships"
PLACING_REACH = 200.0
"""The table floats, so this stands in for its edges."""


def submerge(table: Table, ship: Ship) -> None:
    ship.marks["submerged"], ship.targetable = 1, False
    table.set_presence(ship, "hidden")


def start(table: Table) -> None:
    """A subship whose cloak is out of action, or that arrives by FTL, fights as an ordinary ship."""
    table.module_state[NAME] = Hunt()
    for side in table.setup.sides:
        for entry in side.ships:
            ship = table.ships[entry.id]
            if entry.subship and all(mount.type != "cloak" for mount in ship.sheet.mounts):
                raise InputError("a subship must have a cloaking field", place=entry.name)
            if entry.subship and ship.presence == "seen" and not ship.is_base and "cloak" in ship.fit.by_type:
                ship.marks["subship"], ship.velocity = 1, 0
                submerge(table, ship)
                table.add_features([FEATURE])
        form_line(table, side)


def _subships(table: Table, side: str) -> list[str]:
    return [ship.id for ship in table.afloat[side] if "subship" in ship.marks]


def _ask_for_wolfpacks(table: Table) -> None:
    for side in table.setup.sides:
        ships = _subships(table, side.name)
        labelled: dict[str, tuple[str, ...]] = {}
        for entry in side.ships:
            if entry.wolfpack and entry.id in ships:
                labelled[entry.wolfpack] = (*labelled.get(entry.wolfpack, ()), entry.id)
        for label, pack in labelled.items():
            if len(pack) > contests.LARGEST_WOLFPACK:
                raise InputError(_too_large(len(pack)), place=f"wolfpack {label}")
        hunt_of(table).groupings += labelled.values()
        if len(ships) > 1 and not labelled:
            table.ask(WolfpackDecision, side.name, ships=tuple(ships), largest=contests.LARGEST_WOLFPACK)


def _too_large(count: int) -> str:
    return f"a wolfpack has from 1 to {contests.LARGEST_WOLFPACK} subships, not {count} (U11)"


def _check_wolfpacks(table: Table, decision: WolfpackDecision, answer: Wolfpacks) -> None:
    alone = list(decision.ships)
    for pack in answer.packs:
        if not 1 <= len(pack) <= decision.largest:
            raise IllegalAnswer(_too_large(len(pack)))
        for name in pack:
            if name not in alone:
                raise not_on_offer("subship", name, list(decision.ships))
            alone.remove(name)


def _note_wolfpacks(table: Table, decision: WolfpackDecision, answer: Wolfpacks) -> None:
    hunt_of(table).groupings += answer.packs


def _clearance(table: Table, side: str) -> float:
    return 2.0 * max((ship.crew_quality for ship in table.seen[table.enemy[side]] if not ship.is_base), default=0)


def _deal_tokens(table: Table) -> None:
    hunt = hunt_of(table)
    for side in table.sides:
        tokens = []
        for name in _subships(table, side):
            group = next((group for group in hunt.groupings if name in group), (name,))
            if name != group[0]:
                continue
            pack = SubshipGroup(side=side, ships=list(group))
            hunt.packs.append(pack)
            for index in range(contests.token_count(state.quality(table, pack))):
                is_real = index == 0 and not state.is_silent(table)
                tokens.append(Token(number=0, side=side, pack=len(hunt.packs) - 1, real=is_real, x=0, y=0))
        state.put_down(table, tokens)
        _line_up(table, side)
    hunt.groupings = []
    state.follow_tokens(table)


def _line_up(table: Table, side: str) -> None:
    """Tokens start on their own line, or as far behind it as U1 needs, in the order of their random numbers."""
    (own, _), (enemy, _) = line_of(table.setup, side), line_of(table.setup, table.enemy[side])
    away, clearance = (-1 if side == table.sides[0] else 1), _clearance(table, side)
    depth = max(away * own, away * enemy + clearance, *(away * s.y + clearance for s in _enemy_ships(table, side)))
    tokens = state.side_tokens(table, side)
    for token, x in zip(tokens, stations(len(tokens)), strict=True):
        token.x, token.y = x, away * depth + 0.0


def _enemy_ships(table: Table, side: str) -> list[Ship]:
    return [ship for ship in table.seen[table.enemy[side]] if not ship.is_base]


def _token_options(table: Table, token: Token, reach: float) -> TokenOptions:
    return TokenOptions(token.id, token.x, token.y, reach, tuple(state.pack_of(table, token).ships))


def _ask_for_places(table: Table) -> None:
    for side in table.sides:
        if tokens := state.side_tokens(table, side):
            table.ask(
                PlaceTokensDecision,
                side,
                tokens=tuple(_token_options(table, token, PLACING_REACH) for token in tokens),
                enemy_line=line_of(table.setup, table.enemy[side])[0],
                enemy_ships=tuple(ship.place for ship in _enemy_ships(table, side)),
                clearance=_clearance(table, side),
            )


def _check_moves(table: Table, decision: PlaceTokensDecision | MoveTokensDecision, answer: TokenMoves) -> None:
    unmoved = {options.token: options for options in decision.tokens}
    for move in answer.moves:
        options = unmoved.pop(move.token, None)
        if options is None:
            raise not_on_offer("token", move.token, [options.token for options in decision.tokens])
        length = hypot(move.x - options.x, move.y - options.y)
        if not length <= options.reach + TOLERANCE:
            raise IllegalAnswer(f"it can move {options.reach:g}, not {length:.2f} (U2)", place=move.token)
        if not 1 <= move.facing <= 12:
            raise IllegalAnswer(f"a facing is from 1 to 12, not {move.facing}", place=move.token)


def _check_places(table: Table, decision: PlaceTokensDecision, answer: TokenMoves) -> None:
    _check_moves(table, decision, answer)
    for move in answer.moves:
        gap = min(
            [abs(move.y - decision.enemy_line), *(hypot(move.x - x, move.y - y) for x, y in decision.enemy_ships)]
        )
        if gap < decision.clearance - TOLERANCE:
            cause = f"it must start {decision.clearance:g} from the enemy's line and ships, not {gap:.2f} (U1)"
            raise IllegalAnswer(cause, place=move.token)


def _note_moves(table: Table, decision: PlaceTokensDecision | MoveTokensDecision, answer: TokenMoves) -> None:
    hunt_of(table).moves += answer.moves


def _ask_for_moves(table: Table) -> None:
    for side in table.sides:
        options = [
            _token_options(table, token, state.thrust(table, state.pack_of(table, token)))
            for token in state.side_tokens(table, side)
        ]
        for pack in state.live_packs(table, side):
            if pack.revealed_turn is not None:
                leader = state.crew(table, pack)[0]
                options.append(
                    TokenOptions(leader.id, *leader.place, state.thrust(table, pack), tuple(pack.ships), True)
                )
        if options:
            table.ask(MoveTokensDecision, side, tokens=tuple(options))


def _move_tokens(table: Table) -> None:
    hunt = hunt_of(table)
    moves, hunt.moves = {move.token: move for move in hunt.moves}, []
    for token in hunt.tokens:
        origin = token.x, token.y
        if move := moves.get(token.id):
            token.x, token.y = float(move.x), float(move.y)
        token.path = origin, (token.x, token.y)
    for pack in state.live_packs(table):
        if move := next((moves[name] for name in pack.ships if name in moves), None):
            _move_revealed(table, state.crew(table, pack), move)
    hunt.placed = True
    state.follow_tokens(table)


def _move_revealed(table: Table, ships: Iterable[Ship], move: TokenMove) -> None:
    for ship in ships:
        ship.path = ship.place, ((ship.x + move.x) / 2, (ship.y + move.y) / 2), (float(move.x), float(move.y))
        (ship.x, ship.y), ship.course = ship.path[-1], move.facing
        table.touch(ship)


def _decoy_options(table: Table, side: str) -> list[DecoyOptions]:
    tokens = state.side_tokens(table, side)
    dummies = tuple(token.id for token in tokens if not token.real)
    options = []
    for pack in state.live_packs(table, side):
        reach = state.thrust(table, pack)
        clear = tuple(t.id for t in state.tokens_of(table, pack) if not state.hunters_near(table, side, t))
        if pack.revealed_turn is None and clear and len(tokens) > 1:
            roll = contests.crew_roll(table.dice, state.quality(table, pack))
            leader = state.crew(table, pack)[0].id
            table.log(
                HuntReport(
                    table.turn, "U9", roll.dice, "evading" if roll.success else "not-evading", leader, seen_by=side
                )
            )
            if roll.success and dummies:
                options.append(DecoyOptions(0, "U9", dummies, clear, reach, tuple(pack.ships)))
        if tokens:
            anchors = tuple(token.id for token in tokens)
            options += [DecoyOptions(0, "U10", (), anchors, reach, tuple(pack.ships))] * pack.spare_dummies
    return [replace(option, chance=number) for number, option in enumerate(options, 1)]


def _ask_for_decoys(table: Table) -> None:
    hunt = hunt_of(table)
    hunt.tokens = [token for token in hunt.tokens if state.crew(table, state.pack_of(table, token))]
    for side in table.sides:
        if options := _decoy_options(table, side):
            table.ask(DecoyDecision, side, options=tuple(options))


def _check_decoys(table: Table, decision: DecoyDecision, answer: Decoys) -> None:
    unused = {options.chance: options for options in decision.options}
    named: list[str] = []
    for decoy in answer.decoys:
        options = unused.pop(decoy.chance, None)
        if options is None:
            raise not_on_offer("chance", str(decoy.chance), [str(options.chance) for options in decision.options])
        anchor = state.token_named(table, decoy.anchor)
        if anchor is None or decoy.anchor not in options.anchors:
            raise not_on_offer("token to place it by", decoy.anchor, list(options.anchors))
        if decoy.dummy not in (options.dummies or ("",)):
            raise not_on_offer("dummy to lift", decoy.dummy, list(options.dummies))
        for name in filter(None, (decoy.anchor, decoy.dummy)):
            if name in named:
                raise not_on_offer("token", name, named)
            named.append(name)
        gap = hypot(decoy.x - anchor.x, decoy.y - anchor.y)
        if not gap <= options.reach + TOLERANCE:
            raise IllegalAnswer(f"a dummy goes within {options.reach:g} of {anchor.id}, not {gap:.2f} ({options.rule})")


def _note_decoys(table: Table, decision: DecoyDecision, answer: Decoys) -> None:
    offered = {options.chance: options for options in decision.options}
    hunt_of(table).decoys += [(offered[decoy.chance], decoy) for decoy in answer.decoys]


def _place_decoys(table: Table) -> None:
    hunt = hunt_of(table)
    decoys, hunt.decoys = hunt.decoys, []
    for options, decoy in sorted(decoys, key=lambda one: table.sides.index(table.ships[one[0].ships[0]].side)):
        _place_decoy(table, options, decoy)
    state.follow_tokens(table)


def _place_decoy(table: Table, options: DecoyOptions, decoy: Decoy) -> None:
    """The dummy and its anchor get new numbers and may change places, or the newcomer would be a known dummy."""
    hunt = hunt_of(table)
    anchor, dummy = state.token_named(table, decoy.anchor), state.token_named(table, decoy.dummy)
    if anchor is None:
        return
    if dummy is None:
        index = next(index for index, pack in enumerate(hunt.packs) if tuple(pack.ships) == options.ships)
        hunt.packs[index].spare_dummies -= 1
        dummy = Token(number=0, side=anchor.side, pack=index, x=0, y=0)
    places = [(anchor.x, anchor.y), (float(decoy.x), float(decoy.y))]
    hunt.tokens = [token for token in hunt.tokens if token is not anchor and token is not dummy]
    state.put_down(table, [anchor, dummy])
    for token, place in zip(hunt.tokens[-2:], places, strict=True):
        (token.x, token.y), token.path = place, ()
    table.log(HuntReport(table.turn, options.rule, (), "shuffled", hunt.tokens[-2].id, hunt.tokens[-1].id))


QUESTIONS = (
    Question(WolfpackDecision, Wolfpacks, _check_wolfpacks, _note_wolfpacks),
    Question(PlaceTokensDecision, TokenMoves, _check_places, _note_moves),
    Question(MoveTokensDecision, TokenMoves, _check_moves, _note_moves),
    Question(DecoyDecision, Decoys, _check_decoys, _note_decoys),
)
FORM_WOLFPACKS = Phase("form-wolfpacks", _ask_for_wolfpacks, _deal_tokens)
PLACE_TOKENS = Phase("place-tokens", _ask_for_places, _move_tokens)
PLOT_TOKENS = Phase("plot-tokens", _ask_for_moves, needs=(FEATURE,))
MOVE_TOKENS = Phase("move-tokens", _move_tokens, needs=(FEATURE,))
PLACE_DECOYS = Phase("place-decoys", _ask_for_decoys, _place_decoys, needs=(FEATURE,))
