"""The secret of which token is which, and the one view of it that each side gets."""

from msgspec import Struct
from msgspec.structs import replace

from spacebattle.engine.state import Ship
from spacebattle.engine.table import Table
from spacebattle.geometry import Located, Point, distance, is_within
from spacebattle.modules.subships.contests import search_dice
from spacebattle.modules.subships.decisions import NAME, TOKEN, Decoy, DecoyOptions, Notes, Pick, TokenMove, TokenNote
from spacebattle.views import Marker, SideView


class SubshipGroup(Struct, kw_only=True, eq=False, forbid_unknown_fields=True):
    """One subship, or several that share a token."""

    side: str
    ships: list[str]
    revealed_turn: int | None = None
    """Set while its ships are on the table."""
    spare_dummies: int = 0


class Token(Struct, kw_only=True, eq=False, forbid_unknown_fields=True):
    number: int
    side: str
    pack: int
    real: bool = False
    """Never set for a silent hunter."""
    x: float
    y: float
    path: tuple[Point, ...] = ()

    @property
    def id(self) -> str:
        return f"{TOKEN}#{self.number}"


class Hunt(Struct, kw_only=True, forbid_unknown_fields=True):
    packs: list[SubshipGroup] = []
    tokens: list[Token] = []
    """In order of number, which is drawn at random and so tells nothing."""
    numbered: int = 0
    placed: bool = False
    groupings: list[tuple[str, ...]] = []
    """This and the rest are answers, held until both sides have given theirs."""
    moves: list[TokenMove] = []
    picks: list[Pick] = []
    searches: list[Pick] = []
    decoys: list[tuple[DecoyOptions, Decoy]] = []


def hunt_of(table: Table) -> Hunt:
    hunt: Hunt = table.module_state[NAME]
    return hunt


def is_silent(table: Table) -> bool:
    return table.setup.rules.subship_tokens == "silent-hunter"


def crew(table: Table, pack: SubshipGroup) -> list[Ship]:
    """The pack's ships that are still in the battle."""
    return [ship for name in pack.ships if (ship := table.ships[name]).presence != "gone"]


def live_packs(table: Table, side: str | None = None) -> list[SubshipGroup]:
    return [pack for pack in hunt_of(table).packs if side in (None, pack.side) and crew(table, pack)]


def quality(table: Table, pack: SubshipGroup) -> int:
    """A wolfpack is as good as its worst crew."""
    return min(table.ships[name].crew_quality for name in pack.ships)


def thrust(table: Table, pack: SubshipGroup) -> int:
    return min((ship.fit.thrust for ship in crew(table, pack)), default=0)


def pack_of(table: Table, token: Token) -> SubshipGroup:
    return hunt_of(table).packs[token.pack]


def tokens_of(table: Table, pack: SubshipGroup) -> list[Token]:
    return [token for token in hunt_of(table).tokens if pack_of(table, token) is pack]


def side_tokens(table: Table, side: str) -> list[Token]:
    return [token for token in hunt_of(table).tokens if token.side == side]


def token_named(table: Table, name: str) -> Token | None:
    return next((token for token in hunt_of(table).tokens if token.id == name), None)


def put_down(table: Table, tokens: list[Token]) -> None:
    """Add tokens to the table under new numbers, dealt at random."""
    hunt = hunt_of(table)
    for token in table.dice.shuffled(tokens):
        hunt.numbered += 1
        token.number = hunt.numbered
        hunt.tokens.append(token)


def follow_tokens(table: Table) -> None:
    """Put hidden ships where their owner would look for them: under the real token, or a silent hunter's first."""
    for pack in live_packs(table):
        if pack.revealed_turn is None and (tokens := tokens_of(table, pack)):
            token = next((token for token in tokens if token.real), tokens[0])
            for ship in crew(table, pack):
                ship.x, ship.y, ship.path = token.x, token.y, ()
                table.touch(ship)


def searchers(table: Table, side: str) -> list[tuple[Ship, int]]:
    """The side's ships that search, each with its die."""
    fleet = [ship for ship in table.seen[side] if not (ship.is_base or ship.dummy)]
    dice = search_dice((ship.sheet.mass, ship.crew_quality) for ship in fleet)
    return [(ship, die) for ship, die in zip(fleet, dice, strict=True) if die]


def hunters_near(table: Table, side: str, place: Located) -> list[tuple[Ship, int]]:
    """The enemy searchers that have a place within their CQ range, best crew first."""
    near = [(ship, die) for ship, die in searchers(table, table.enemy[side]) if is_within(ship, place, die)]
    return sorted(near, key=lambda hunter: (-hunter[1], distance(hunter[0], place)))


def show(table: Table, view: SideView) -> SideView:
    """Both sides see the same markers: a number, a side and a place. Only the owner is told what is underneath."""
    hunt = hunt_of(table)
    if not hunt.packs:
        return view
    shown = hunt.tokens if hunt.placed else side_tokens(table, view.side)
    markers = {token.id: Marker(token.id, TOKEN, token.x, token.y, token.side) for token in shown}
    notes = Notes(
        tuple(
            TokenNote(token.id, tuple(pack_of(table, token).ships), None if is_silent(table) else token.real)
            for token in side_tokens(table, view.side)
        ),
        {ship.id: die for ship, die in searchers(table, view.side)},
        tuple(ship.id for side in table.sides for ship in table.seen[side] if not ship.targetable),
    )
    return replace(view, markers=view.markers | markers, notes=view.notes | {NAME: notes})
