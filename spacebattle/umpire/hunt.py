"""The state of a hunt at a table. It holds both sides' secrets, so players get only a `sight.HuntView` of it."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, Struct

from spacebattle.construction import record_sheet
from spacebattle.modules.subships.contests import search_dice
from spacebattle.ruleset import Ruleset
from spacebattle.setup import BattleSetup, ShipEntry, Side
from tabletop.dice import Dice, DiceState
from tabletop.errors import InputError

MOST_HULLS = 200
TokenMode = Literal["everywhere", "silent-hunter"]
Name = Annotated[str, Meta(min_length=1, max_length=200)]

News = Literal[
    "dealt",
    "search-succeeded",
    "search-failed",
    "challenged",
    "contact-made",
    "contact-missed",
    "was-dummy",
    "revealed",
    "mine-passed",
    "surfaced",
    "fired",
    "localised",
    "not-localised",
    "gave-itself-away",
    "dived",
    "held",
    "evading",
    "not-evading",
    "shifted",
    "restored",
    "left",
    "returned",
    "tokens-removed",
    "turn-ended",
]


class _Fixed(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Hull(_Fixed, frozen=True, kw_only=True):
    """A ship, known by a name that is unique on its side."""

    name: Name
    mass: Annotated[int, Meta(ge=1, le=100_000)]
    crew_quality: Literal[6, 8, 10, 12] = 8
    subship: bool = False


class Fleet(_Fixed, frozen=True, kw_only=True):
    name: Name
    hulls: Annotated[tuple[Hull, ...], Meta(max_length=MOST_HULLS)]


class Roster(_Fixed, frozen=True, kw_only=True):
    """All that the umpire needs to know of a battle."""

    sides: tuple[Fleet, Fleet]
    tokens: TokenMode = "everywhere"
    fire_localises: bool = False


class Roll(_Fixed, frozen=True, kw_only=True):
    die: int
    face: int


class Entry(_Fixed, frozen=True, kw_only=True):
    """A line of the log. `side` acted; `ships` are named in the order that the news needs them."""

    turn: int
    rule: str
    news: News
    side: int
    rolls: tuple[Roll, ...] = ()
    ships: tuple[str, ...] = ()
    tokens: tuple[int, ...] = ()
    private: bool = False
    """Only `side` may read it."""


class UmpiredGroup(Struct, kw_only=True, eq=False, forbid_unknown_fields=True):
    """One subship or a wolfpack, known by the name of its first ship."""

    ships: list[str]
    quality: int
    revealed_turn: int | None = None
    localised: bool = False
    spare_dummies: int = 0

    @property
    def name(self) -> str:
        return self.ships[0]

    @property
    def is_hidden(self) -> bool:
        return self.revealed_turn is None


class Token(Struct, kw_only=True, forbid_unknown_fields=True):
    pack: str
    real: bool = False
    """Never set for a silent hunter."""


class Challenge(_Fixed, frozen=True, kw_only=True):
    """A close search that waits for the hider to choose a crew (U6)."""

    searcher: str
    die: int
    token: int


class Force(Struct, kw_only=True, forbid_unknown_fields=True):
    name: str
    hulls: list[Hull]
    dealt: bool
    gone: list[str] = []
    packs: list[UmpiredGroup] = []
    tokens: dict[int, Token] = {}
    """By the number written on the counter."""
    tried: list[tuple[str, ...]] = []
    """What it has done this turn of the things allowed once a turn."""
    may_reveal: bool = False
    may_shift: list[str] = []
    challenge: Challenge | None = None

    def crew(self, pack: UmpiredGroup) -> list[str]:
        return [ship for ship in pack.ships if ship not in self.gone]

    def live_packs(self) -> list[UmpiredGroup]:
        return [pack for pack in self.packs if self.crew(pack)]

    def pack_under(self, token: Token) -> UmpiredGroup:
        return next(pack for pack in self.packs if pack.name == token.pack)

    def numbers_of(self, pack: UmpiredGroup) -> list[int]:
        return sorted(number for number, token in self.tokens.items() if token.pack == pack.name)

    def is_hidden(self, hull: Hull) -> bool:
        return hull.subship and all(pack.is_hidden for pack in self.packs if hull.name in pack.ships)

    def searchers(self) -> dict[str, int]:
        """The die of each ship that searches."""
        seen = [hull for hull in self.hulls if hull.name not in self.gone and not self.is_hidden(hull)]
        dice = search_dice((hull.mass, hull.crew_quality) for hull in seen)
        return {hull.name: die for hull, die in zip(seen, dice, strict=True) if die}

    def hidden_crews(self) -> list[int]:
        return sorted({pack.quality for pack in self.live_packs() if pack.is_hidden})

    def crews_for(self, number: int) -> list[int]:
        """The crew qualities that may answer a close search of a token (U6)."""
        token = self.tokens[number]
        return [self.pack_under(token).quality] if token.real else self.hidden_crews()


class Hunt(Struct, kw_only=True, forbid_unknown_fields=True):
    version: int = 1
    mode: TokenMode
    fire_localises: bool
    forces: tuple[Force, Force]
    dice: DiceState
    turn: int = 1
    log: list[Entry] = []


def begin(roster: Roster, seed: str) -> Hunt:
    """Whoever knows `seed` can work out every secret."""
    if roster.sides[0].name.casefold() == roster.sides[1].name.casefold():
        raise InputError("each side needs a name of its own")
    if not has_subships(roster):
        raise InputError("neither side has a subship, so there is nothing to umpire")
    first, second = map(_force, roster.sides)
    return Hunt(
        mode=roster.tokens, fire_localises=roster.fire_localises, forces=(first, second), dice=Dice(seed).state()
    )


def has_subships(roster: Roster) -> bool:
    return any(hull.subship for side in roster.sides for hull in side.hulls)


def roster_of(setup: BattleSetup) -> Roster:
    """Bases and dummy bogeys take no part in a hunt."""
    first, second = (_fleet(side, setup.rules) for side in setup.sides)
    return Roster(
        sides=(first, second), tokens=setup.rules.subship_tokens, fire_localises=setup.rules.subship_fire_localises
    )


def told_apart(names: list[str]) -> list[str]:
    """The names, with a number after each one that is used more than once."""
    uses, taken = Counter(names), set(names)
    distinct = []
    for name in names:
        numbered = (f"{name} {number}" for number in range(1, 2 * len(names) + 1))
        distinct.append(name if uses[name] == 1 else next(one for one in numbered if one not in taken))
        taken.add(distinct[-1])
    return distinct


def _force(fleet: Fleet) -> Force:
    if repeated := [name for name, uses in Counter(hull.name for hull in fleet.hulls).items() if uses > 1]:
        raise InputError(f'two ships are called "{repeated[0]}"', place=fleet.name)
    return Force(name=fleet.name, hulls=list(fleet.hulls), dealt=not any(hull.subship for hull in fleet.hulls))


def _fleet(side: Side, rules: Ruleset) -> Fleet:
    ships = [ship for ship in side.ships if ship.design.hull != "base" and not ship.dummy]
    if len(ships) > MOST_HULLS:
        raise InputError(f"the umpire takes at most {MOST_HULLS} ships a side", place=side.name)
    hulls = tuple(
        Hull(name=name, mass=ship.design.mass, crew_quality=ship.crew_quality, subship=_can_hide(ship, rules))
        for ship, name in zip(ships, told_apart([ship.name for ship in ships]), strict=True)
    )
    return Fleet(name=side.name, hulls=hulls)


def _can_hide(ship: ShipEntry, rules: Ruleset) -> bool:
    return ship.subship and bool(record_sheet(ship.design, rules).working("cloak", ship.damage))
