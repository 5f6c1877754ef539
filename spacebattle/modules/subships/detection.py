"""Finding subships, and their attacks and escapes (U4 to U8, X17)."""

from typing import get_args

from spacebattle.decisions import IllegalAnswer
from spacebattle.engine import ordnance
from spacebattle.engine.edition import Phase, Question
from spacebattle.engine.orders import not_on_offer
from spacebattle.engine.sensors import learn
from spacebattle.engine.table import Table
from spacebattle.geometry import course_toward, distance, is_within
from spacebattle.modules.subships import contests, state
from spacebattle.modules.subships.decisions import (
    CrewDecision,
    DiveDecision,
    Pick,
    PickDecision,
    PickOptions,
    Picks,
    RevealDecision,
    SearchDecision,
    SurfaceDecision,
)
from spacebattle.modules.subships.events import HuntNews, HuntReport
from spacebattle.modules.subships.state import SubshipGroup, Token, hunt_of
from spacebattle.modules.subships.tokens import FEATURE, submerge
from spacebattle.views import Detail

DIVE = "dive"


def _check_picks(table: Table, decision: PickDecision, answer: Picks) -> None:
    open_subjects = {options.subject: options for options in decision.options}
    for pick in answer.picks:
        options = open_subjects.pop(pick.subject, None)
        if options is None:
            raise not_on_offer("subject", pick.subject, [options.subject for options in decision.options])
        if pick.choice not in options.choices:
            raise IllegalAnswer(not_on_offer("choice", pick.choice, list(options.choices)).cause, place=pick.subject)
        if not 0 <= pick.facing <= 12:
            raise IllegalAnswer(f"a facing is from 1 to 12, not {pick.facing}", place=pick.subject)


def _note_picks(table: Table, decision: PickDecision, answer: Picks) -> None:
    hunt_of(table).picks += answer.picks


def _take_picks(table: Table) -> dict[str, Pick]:
    hunt = hunt_of(table)
    picks, hunt.picks = {pick.subject: pick for pick in hunt.picks}, []
    return picks


def _ask(table: Table, decision: type[PickDecision], side: str, options: list[PickOptions]) -> None:
    if options:
        table.ask(decision, side, options=tuple(options))


def _offer(table: Table, decision: type[PickDecision], side: str, options: list[PickOptions]) -> None:
    """Ask only where there is more than one choice."""
    hunt_of(table).picks += [Pick(one.subject, one.choices[0]) for one in options if len(one.choices) == 1]
    _ask(table, decision, side, [one for one in options if len(one.choices) > 1])


def _holds_ship(table: Table, token: Token) -> contests.Rolled:
    pack = state.pack_of(table, token)
    if not state.is_silent(table) or pack.revealed_turn is not None:
        return contests.Rolled((), token.real)
    return contests.turns_out_real(table.dice, len(state.tokens_of(table, pack)))


def _reveal(table: Table, token: Token, rule: str) -> None:
    roll = _holds_ship(table, token)
    if roll.success:
        _surface(table, token, rule, roll.dice, "revealed")
        return
    hunt_of(table).tokens.remove(token)
    state.pack_of(table, token).spare_dummies += 1
    table.log(HuntReport(table.turn, "U10", roll.dice, "was-dummy", token.id))
    state.follow_tokens(table)


def _surface(table: Table, token: Token, rule: str, dice: tuple[int, ...], news: HuntNews, facing: int = 0) -> None:
    pack = state.pack_of(table, token)
    hunt_of(table).tokens.remove(token)
    pack.revealed_turn = table.turn
    nearest = min(table.seen[table.enemy[pack.side]], key=lambda enemy: distance(token, enemy), default=token)
    for ship in state.crew(table, pack):
        ship.x, ship.y, ship.path = token.x, token.y, ()
        ship.course = facing or course_toward(nearest.x - token.x, nearest.y - token.y)
        del ship.marks["submerged"]
        table.set_presence(ship, "seen")
        learn(table, ship, Detail.MODEL, announce=False)
        table.log(HuntReport(table.turn, rule, dice, news, token.id, ship.id))


def _trip_captor_mines(table: Table) -> None:
    """A captor mine goes for a real ship, and so reveals it. It lets a dummy go by."""
    for mine in ordnance.armed_mines(table):
        if not ordnance.is_captor(table, mine):
            continue
        for token in state.side_tokens(table, table.enemy[mine.side or ""]):
            if ordnance.passes(mine, token.path) and (roll := _holds_ship(table, token)).success:
                _surface(table, token, "X17", roll.dice, "revealed")
                ordnance.set_off(table, mine, state.crew(table, state.pack_of(table, token))[0])
                break


def _search_globally(table: Table) -> None:
    for side in table.sides:
        tokens, searchers = state.side_tokens(table, table.enemy[side]), state.searchers(table, side)
        if not tokens or not searchers:
            continue
        roll = contests.global_search(table.dice, [die for _, die in searchers])
        table.log(
            HuntReport(table.turn, "U5", roll.dice, "search-succeeded" if roll.success else "search-failed", side)
        )
        if roll.success:
            _offer(table, RevealDecision, side, [PickOptions(side, tuple(token.id for token in tokens))])


def _reveal_chosen(table: Table) -> None:
    picks = _take_picks(table)
    for side in table.sides:
        if side in picks and (token := state.token_named(table, picks[side].choice)):
            _reveal(table, token, "U5")


def _ask_for_searches(table: Table) -> None:
    for side in table.sides:
        tokens, options = state.side_tokens(table, table.enemy[side]), []
        for ship, die in state.searchers(table, side):
            near = tuple(token.id for token in tokens if is_within(ship, token, die))
            if near and ship.velocity <= die:
                options.append(PickOptions(ship.id, near))
        _offer(table, SearchDecision, side, options)


def _note_searches(table: Table) -> None:
    picks = _take_picks(table)
    hunt_of(table).searches = [picks[name] for name in table.ships if name in picks]


def _hidden_packs(table: Table, side: str) -> list[SubshipGroup]:
    return [pack for pack in state.live_packs(table, side) if pack.revealed_turn is None]


def _ask_for_crews(table: Table) -> None:
    """A real token has no choice but is asked about all the same, or the wait would give the dummies away."""
    searched = {search.choice for search in hunt_of(table).searches}
    for side in table.sides:
        qualities = sorted({state.quality(table, pack) for pack in _hidden_packs(table, side)})
        if len(qualities) < 2:
            continue
        options = []
        for token in state.side_tokens(table, side):
            own = state.quality(table, state.pack_of(table, token))
            if token.id in searched:
                options.append(PickOptions(token.id, tuple(map(str, [own] if token.real else qualities))))
        _ask(table, CrewDecision, side, options)


def _answer_with(table: Table, token: Token, quality: int) -> None:
    """A silent hunter that lends a token its crew takes that token over, and gives one of its own in exchange."""
    if not state.is_silent(table) or state.quality(table, state.pack_of(table, token)) == quality:
        return
    for pack in _hidden_packs(table, token.side):
        if state.quality(table, pack) == quality:
            other = state.tokens_of(table, pack)[0]
            token.pack, other.pack = other.pack, token.pack
            return


def _contest_searches(table: Table) -> None:
    hunt, crews = hunt_of(table), _take_picks(table)
    searches, hunt.searches = hunt.searches, []
    dice = {ship.id: die for side in table.sides for ship, die in state.searchers(table, side)}
    for search in searches:
        token = state.token_named(table, search.choice)
        if token is None:
            continue
        quality = (
            int(crews[token.id].choice) if token.id in crews else state.quality(table, state.pack_of(table, token))
        )
        _answer_with(table, token, quality)
        roll = contests.contest(table.dice, dice[search.subject], quality)
        news: HuntNews = "contact-made" if roll.success else "contact-missed"
        table.log(HuntReport(table.turn, "U6", roll.dice, news, search.subject, token.id))
        if roll.success:
            _reveal(table, token, "U6")
    state.follow_tokens(table)


def _ask_who_surfaces(table: Table) -> None:
    """Asked whether or not anything is in range, or the wait would tell where the real token is."""
    for side in table.sides:
        options = [
            PickOptions(
                state.crew(table, pack)[0].id,
                tuple(token.id for token in state.tokens_of(table, pack) if token.real or state.is_silent(table)),
            )
            for pack in _hidden_packs(table, side)
        ]
        _ask(table, SurfaceDecision, side, options)


def _surface_chosen(table: Table) -> None:
    picks = _take_picks(table)
    for pack in state.live_packs(table):
        pick = picks.get(state.crew(table, pack)[0].id)
        if pick and (token := state.token_named(table, pick.choice)):
            _surface(table, token, "U4", (), "surfaced", pick.facing)


def _localise(table: Table) -> None:
    for pack in state.live_packs(table):
        ships = state.crew(table, pack)
        if pack.revealed_turn is None or ships[0].targetable:
            continue
        for hunter, die in state.hunters_near(table, pack.side, ships[0]):
            roll = contests.contest(table.dice, die, state.quality(table, pack))
            news: HuntNews = "localised" if roll.success else "not-localised"
            table.log(HuntReport(table.turn, "U7", roll.dice, news, hunter.id, ships[0].id))
            if roll.success:
                for ship in ships:
                    ship.targetable = True
                break


def _can_dive(table: Table, pack: SubshipGroup) -> bool:
    """Not in the turn that revealed it, nor in one when it fired, and not without its cloaking field."""
    if pack.revealed_turn in (None, table.turn):
        return False
    ships = state.crew(table, pack)
    return all("cloak" in ship.fit.by_type and not ship.used and "jump" not in ship.marks for ship in ships)


def _betray_firers(table: Table) -> None:
    for pack in state.live_packs(table):
        ships = state.crew(table, pack)
        if not ships[0].targetable and any(ship.used for ship in ships):
            table.log(HuntReport(table.turn, "U7", (), "gave-itself-away", ships[0].id))
            for ship in ships:
                ship.targetable = True


def _ask_who_dives(table: Table) -> None:
    if table.setup.rules.subship_fire_localises:
        _betray_firers(table)
    for side in table.sides:
        packs = [pack for pack in state.live_packs(table, side) if _can_dive(table, pack)]
        _ask(table, DiveDecision, side, [PickOptions(state.crew(table, pack)[0].id, (DIVE,)) for pack in packs])


def _dive_chosen(table: Table) -> None:
    picks = _take_picks(table)
    for pack in state.live_packs(table):
        if state.crew(table, pack)[0].id in picks:
            _dive(table, pack)


def _dive(table: Table, pack: SubshipGroup) -> None:
    ships, roll = state.crew(table, pack), contests.Rolled((), True)
    leader = ships[0]
    if hunters := state.hunters_near(table, pack.side, leader):
        hunter, die = hunters[0]
        roll = contests.contest(table.dice, state.quality(table, pack), die)
        if not roll.success:
            table.log(HuntReport(table.turn, "U8", roll.dice, "held", leader.id, hunter.id))
            return
    index = hunt_of(table).packs.index(pack)
    token = Token(number=0, side=pack.side, pack=index, real=not state.is_silent(table), x=leader.x, y=leader.y)
    state.put_down(table, [token])
    pack.revealed_turn = None
    for ship in ships:
        submerge(table, ship)
    table.log(HuntReport(table.turn, "U8", roll.dice, "dived", leader.id, token.id))


QUESTIONS = tuple(Question(decision, Picks, _check_picks, _note_picks) for decision in get_args(PickDecision))
_NEEDS = (FEATURE,)
HUNT = (
    Phase("captor-mines", _trip_captor_mines, needs=_NEEDS),
    Phase("global-search", _search_globally, _reveal_chosen, _NEEDS),
    Phase("close-search", _ask_for_searches, _note_searches, _NEEDS),
    Phase("search-contests", _ask_for_crews, _contest_searches, _NEEDS),
    Phase("surface", _ask_who_surfaces, _surface_chosen, _NEEDS),
    Phase("localise", _localise, needs=_NEEDS),
)
BREAK_CONTACT = Phase("dive", _ask_who_dives, _dive_chosen, _NEEDS)
