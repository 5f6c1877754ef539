"""The umpire's ruling on each action. No refusal depends on anything that the asking side does not know."""

from collections.abc import Iterable
from copy import deepcopy
from functools import singledispatchmethod
from itertools import count
from typing import Any

from spacebattle.modules.subships import contests
from spacebattle.umpire import actions
from spacebattle.umpire.hunt import Challenge, Entry, Force, Hunt, News, Roll, Token, UmpiredGroup
from tabletop.dice import Dice
from tabletop.errors import InputError, unknown_name

MOST_LOG_ENTRIES = 5000


def act(hunt: Hunt, side: int, action: actions.Action) -> Hunt:
    """The hunt after side 0 or 1 has acted. `hunt` itself is left as it was."""
    if len(hunt.log) >= MOST_LOG_ENTRIES:
        raise InputError(f"this battle's log is full, at {MOST_LOG_ENTRIES:,} lines")
    after = deepcopy(hunt)
    umpire = _Umpire(after, side)
    umpire.require_nothing_awaited(action)
    umpire.rule_on(action)
    after.dice = umpire.dice.state()
    return after


def _rolls(dice: Iterable[int], rolled: contests.Rolled) -> tuple[Roll, ...]:
    return tuple(Roll(die=die, face=face) for die, face in zip(dice, rolled.dice, strict=True))


def _token(force: Force, number: int | None) -> Token:
    if number is None or number not in force.tokens:
        on_table = ", ".join(map(str, sorted(force.tokens))) or "none"
        raise InputError(f"choose one of the tokens that {force.name} has on the table: {on_table}")
    return force.tokens[number]


def _pack(force: Force, packs: list[UmpiredGroup], ship: str, what: str) -> UmpiredGroup:
    by_ship = {name: pack for pack in packs for name in force.crew(pack)}
    if ship not in by_ship:
        raise InputError(unknown_name(what, ship, by_ship))
    return by_ship[ship]


def _search_die(force: Force, ship: str) -> int:
    searchers = force.searchers()
    if ship not in searchers:
        raise InputError(unknown_name("searcher", ship, searchers))
    return searchers[ship]


class _Umpire:
    def __init__(self, hunt: Hunt, side: int) -> None:
        self.dice = Dice.resume(hunt.dice)
        self._hunt, self._side = hunt, side
        self._own, self._enemy = hunt.forces[side], hunt.forces[1 - side]
        self._is_silent = hunt.mode == "silent-hunter"

    def require_nothing_awaited(self, action: actions.Action) -> None:
        if isinstance(action, actions.Deal | actions.AnswerSearch):
            return
        for force, other in ((self._own, self._enemy), (self._enemy, self._own)):
            if not force.dealt:
                raise InputError(f"{force.name} must be dealt its tokens first (U3)")
            if force.challenge:
                raise InputError(f"{other.name} must answer the close search first (U6)")
            if force.may_reveal and not isinstance(action, actions.Reveal):
                raise InputError(f"{force.name} must choose a token to reveal first (U5)")

    @singledispatchmethod
    def rule_on(self, action: object) -> None:
        raise TypeError(f"{action!r} is not an action")

    @rule_on.register
    def _deal(self, action: actions.Deal) -> None:
        if self._own.dealt:
            raise InputError("you have no more tokens to be dealt")
        qualities = {hull.name: hull.crew_quality for hull in self._own.hulls if hull.subship}
        tokens = []
        for ships in self._groups(action.wolfpacks, list(qualities)):
            pack = UmpiredGroup(ships=ships, quality=min(qualities[ship] for ship in ships))
            self._own.packs.append(pack)
            tokens.append(Token(pack=pack.name, real=not self._is_silent))
            tokens += [Token(pack=pack.name) for _ in range(contests.token_count(pack.quality) - 1)]
        self._own.tokens, self._own.dealt = dict(enumerate(self.dice.shuffled(tokens), 1)), True
        self._note("U3", "dealt", tokens=tuple(self._own.tokens))

    @staticmethod
    def _groups(wolfpacks: tuple[tuple[str, ...], ...], subships: list[str]) -> list[list[str]]:
        alone = list(subships)
        for pack in wolfpacks:
            if not 1 <= len(pack) <= contests.LARGEST_WOLFPACK:
                raise InputError(
                    f"a wolfpack has from 1 to {contests.LARGEST_WOLFPACK} subships, not {len(pack)} (U11)"
                )
            for ship in pack:
                if ship not in subships:
                    raise InputError(unknown_name("subship", ship, subships))
                if ship not in alone:
                    raise InputError(f"{ship} can be in one wolfpack only (U11)")
                alone.remove(ship)
        return [*map(list, wolfpacks), *([ship] for ship in alone)]

    @rule_on.register
    def _search_globally(self, action: actions.GlobalSearch) -> None:
        dice = list(self._own.searchers().values())
        if not dice or not self._enemy.tokens:
            raise InputError("a global search needs a ship that searches and an enemy token (U5)")
        self._once_a_turn("you have made this turn's global search (U5)", "U5")
        rolled = contests.global_search(self.dice, dice)
        self._own.may_reveal = rolled.success
        self._note("U5", "search-succeeded" if rolled.success else "search-failed", rolls=_rolls(dice, rolled))

    @rule_on.register
    def _reveal_chosen(self, action: actions.Reveal) -> None:
        if not self._own.may_reveal:
            raise InputError("only a successful global search lets you choose a token (U5)")
        _token(self._enemy, action.token)
        self._own.may_reveal = False
        self._turn_over(1 - self._side, action.token, "U5")

    @rule_on.register
    def _search_closely(self, action: actions.CloseSearch) -> None:
        """Where the hider has crews to choose from he is asked even about a real token, or the wait would tell."""
        die, token = _search_die(self._own, action.searcher), _token(self._enemy, action.token)
        self._once_a_turn(f"{action.searcher} has made this turn's close search (U6)", "U6", action.searcher)
        challenge = Challenge(searcher=action.searcher, die=die, token=action.token)
        crews = self._enemy.hidden_crews() or [self._enemy.pack_under(token).quality]
        if len(crews) == 1:
            self._contest(self._side, challenge, crews[0])
        else:
            self._own.challenge = challenge
            self._note("U6", "challenged", ships=(action.searcher,), tokens=(action.token,))

    @rule_on.register
    def _answer_search(self, action: actions.AnswerSearch) -> None:
        challenge = self._enemy.challenge
        if challenge is None:
            raise InputError("no close search is waiting for your answer")
        if action.crew_quality not in (crews := self._own.crews_for(challenge.token)):
            raise InputError(f"token {challenge.token} can answer with {' or '.join(f'd{one}' for one in crews)} (U6)")
        self._enemy.challenge = None
        if self._is_silent:
            self._lend_crew(self._own.tokens[challenge.token], action.crew_quality)
        self._contest(1 - self._side, challenge, action.crew_quality)

    def _lend_crew(self, token: Token, quality: int) -> None:
        """A silent hunter that lends a token its crew takes that token over, and gives one of its own in exchange."""
        owner = self._own.pack_under(token)
        if owner.quality != quality:
            lender = next(pack for pack in self._own.live_packs() if pack.is_hidden and pack.quality == quality)
            other = self._own.tokens[self.dice.pick(self._own.numbers_of(lender))]
            token.pack, other.pack = lender.name, owner.name

    def _contest(self, hunter: int, challenge: Challenge, quality: int) -> None:
        rolled = contests.contest(self.dice, challenge.die, quality)
        news: News = "contact-made" if rolled.success else "contact-missed"
        rolls = _rolls((challenge.die, quality), rolled)
        self._note("U6", news, side=hunter, rolls=rolls, ships=(challenge.searcher,), tokens=(challenge.token,))
        if rolled.success:
            self._turn_over(1 - hunter, challenge.token, "U6")

    @rule_on.register
    def _pass_mine(self, action: actions.CaptorMine) -> None:
        _token(self._enemy, action.token)
        is_ship, rolls = self._holds_ship(self._enemy, action.token)
        if is_ship:
            self._surface(1 - self._side, action.token, "X17", "revealed", rolls)
        else:
            self._note("X17", "mine-passed", side=1 - self._side, rolls=rolls, tokens=(action.token,))

    def _holds_ship(self, hider: Force, number: int) -> tuple[bool, tuple[Roll, ...]]:
        pack = hider.pack_under(hider.tokens[number])
        if not hider.crew(pack):
            return False, ()
        if not self._is_silent or not pack.is_hidden:
            return hider.tokens[number].real, ()
        tokens = len(hider.numbers_of(pack))
        rolled = contests.turns_out_real(self.dice, tokens)
        return rolled.success, _rolls([tokens], rolled)

    def _turn_over(self, side: int, number: int, rule: str) -> None:
        hider = self._hunt.forces[side]
        is_ship, rolls = self._holds_ship(hider, number)
        if is_ship:
            self._surface(side, number, rule, "revealed", rolls)
        else:
            hider.pack_under(hider.tokens.pop(number)).spare_dummies += 1
            self._note("U10", "was-dummy", side=side, rolls=rolls, tokens=(number,))

    def _surface(self, side: int, number: int, rule: str, news: News, rolls: tuple[Roll, ...] = ()) -> None:
        hider = self._hunt.forces[side]
        pack = hider.pack_under(hider.tokens.pop(number))
        pack.revealed_turn = self._hunt.turn
        self._note(rule, news, side=side, rolls=rolls, ships=tuple(hider.crew(pack)), tokens=(number,))

    @rule_on.register
    def _attack(self, action: actions.Attack) -> None:
        pack = self._own_pack(action.subship)
        self._once_a_turn(f"{action.subship} has attacked this turn", "fire", pack.name)
        if not pack.is_hidden:
            self._note("U4", "fired", ships=tuple(self._own.crew(pack)))
            return
        lairs = [number for number in self._own.numbers_of(pack) if self._is_silent or self._own.tokens[number].real]
        if action.token is None or action.token not in lairs:
            raise InputError(f"{action.subship} can attack only from token {' or '.join(map(str, lairs))} (U4)")
        self._surface(self._side, action.token, "U4", "surfaced")

    @rule_on.register
    def _localise(self, action: actions.Localise) -> None:
        die = _search_die(self._own, action.searcher)
        revealed = [pack for pack in self._enemy.packs if not pack.is_hidden]
        pack = _pack(self._enemy, revealed, action.subship, "revealed subship")
        if pack.localised:
            raise InputError(f"{action.subship} is localised already (U7)")
        self._once_a_turn(f"{action.searcher} has tried that this turn (U7)", "U7", action.searcher, pack.name)
        rolled = contests.contest(self.dice, die, pack.quality)
        pack.localised = rolled.success
        news: News = "localised" if rolled.success else "not-localised"
        ships = (action.searcher, *self._enemy.crew(pack))
        self._note("U7", news, rolls=_rolls((die, pack.quality), rolled), ships=ships)

    @rule_on.register
    def _dive(self, action: actions.Dive) -> None:
        pack, rolls = self._own_pack(action.subship), tuple[Roll, ...]()
        if pack.is_hidden:
            raise InputError(f"{action.subship} is a token already")
        if pack.revealed_turn == self._hunt.turn or ("fire", pack.name) in self._own.tried:
            raise InputError("a subship cannot break contact in the turn that revealed it, or when it fired (U8)")
        self._once_a_turn(f"{action.subship} has tried that this turn (U8)", "U8", pack.name)
        if action.searcher is not None:
            die = _search_die(self._enemy, action.searcher)
            rolled = contests.contest(self.dice, pack.quality, die)
            rolls = _rolls((pack.quality, die), rolled)
            if not rolled.success:
                self._note("U8", "held", rolls=rolls, ships=(action.searcher, *self._own.crew(pack)))
                return
        number = self._put_down(Token(pack=pack.name, real=not self._is_silent))
        pack.revealed_turn, pack.localised = None, False
        self._note("U8", "dived", rolls=rolls, ships=tuple(self._own.crew(pack)), tokens=(number,))

    @rule_on.register
    def _evade(self, action: actions.Evade) -> None:
        pack = self._own_pack(action.subship)
        if not pack.is_hidden:
            raise InputError("only a hidden subship can evade (U9)")
        self._once_a_turn(f"{action.subship} has rolled to evade this turn (U9)", "U9", pack.name)
        rolled = contests.crew_roll(self.dice, pack.quality)
        if rolled.success:
            self._own.may_shift.append(pack.name)
        news: News = "evading" if rolled.success else "not-evading"
        self._note("U9", news, rolls=_rolls([pack.quality], rolled), ships=tuple(self._own.crew(pack)), private=True)

    @rule_on.register
    def _shift_dummy(self, action: actions.ShiftDummy) -> None:
        pack = self._own_pack(action.subship)
        if pack.name not in self._own.may_shift or not pack.is_hidden:
            raise InputError(f"{action.subship} must first pass a roll to evade (U9)")
        if _token(self._own, action.dummy).real:
            raise InputError(f"token {action.dummy} is a ship, and only a dummy can be lifted (U9)")
        if _token(self._own, action.beside).pack != pack.name or action.beside == action.dummy:
            raise InputError(f"the dummy must go beside another token, and one that belongs to {action.subship} (U9)")
        self._own.may_shift.remove(pack.name)
        self._shuffle(action.dummy, action.beside, "U9", "shifted")

    @rule_on.register
    def _restore_dummy(self, action: actions.RestoreDummy) -> None:
        pack = self._own_pack(action.subship)
        if not pack.spare_dummies:
            raise InputError(f"{action.subship} has no exposed dummy to put back (U10)")
        _token(self._own, action.beside)
        pack.spare_dummies -= 1
        self._shuffle(self._put_down(Token(pack=pack.name)), action.beside, "U10", "restored")

    def _shuffle(self, newcomer: int, anchor: int, rule: str, news: News) -> None:
        """A secret die decides which is which, or the newcomer would be a known dummy. The counters stay put."""
        tokens = self._own.tokens
        tokens[newcomer], tokens[anchor] = self.dice.shuffled([tokens[newcomer], tokens[anchor]])
        self._note(rule, news, tokens=(newcomer, anchor))

    @rule_on.register
    def _muster(self, action: actions.Muster) -> None:
        hulls = {hull.name: hull for hull in self._own.hulls}
        if action.ship not in hulls:
            raise InputError(unknown_name("ship", action.ship, hulls))
        if action.present != (action.ship in self._own.gone):
            raise InputError(f"{action.ship} is {'in' if action.present else 'out of'} the battle already")
        self._own.gone = [ship for ship in self._own.gone if ship != action.ship] + [action.ship] * (not action.present)
        news: News = "returned" if action.present else "left"
        self._note("", news, ships=(action.ship,), private=self._own.is_hidden(hulls[action.ship]))

    @rule_on.register
    def _end_turn(self, action: actions.EndTurn) -> None:
        for side, force in enumerate(self._hunt.forces):
            for pack in list(force.packs):
                if not force.crew(pack):
                    self._disband(side, pack)
                elif self._hunt.fire_localises and ("fire", pack.name) in force.tried and not pack.localised:
                    pack.localised = True
                    self._note("U7", "gave-itself-away", side=side, ships=tuple(force.crew(pack)))
            force.tried, force.may_shift = [], []
        self._note("", "turn-ended")
        self._hunt.turn += 1

    def _disband(self, side: int, pack: UmpiredGroup) -> None:
        force = self._hunt.forces[side]
        if numbers := force.numbers_of(pack):
            self._note("U3", "tokens-removed", side=side, tokens=tuple(numbers))
        force.tokens = {number: token for number, token in force.tokens.items() if number not in numbers}
        force.hulls = [hull for hull in force.hulls if hull.name not in pack.ships]
        force.packs.remove(pack)

    def _own_pack(self, ship: str) -> UmpiredGroup:
        return _pack(self._own, self._own.packs, ship, "subship")

    def _put_down(self, token: Token) -> int:
        """Use the lowest free number, so that the counters dealt at the start are enough."""
        number = next(number for number in count(1) if number not in self._own.tokens)
        self._own.tokens[number] = token
        return number

    def _once_a_turn(self, refusal: str, *deed: str) -> None:
        if deed in self._own.tried:
            raise InputError(refusal)
        self._own.tried.append(deed)

    def _note(self, rule: str, news: News, *, side: int | None = None, **details: Any) -> None:
        actor = self._side if side is None else side
        self._hunt.log.append(Entry(turn=self._hunt.turn, rule=rule, news=news, side=actor, **details))
