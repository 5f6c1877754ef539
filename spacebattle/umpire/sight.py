"""What one side, or an onlooker, may know of a hunt. It is built from an allow-list, and sorted by public facts."""

from msgspec import Struct

from spacebattle.umpire.hunt import Challenge, Entry, Force, Hull, Hunt, TokenMode, UmpiredGroup


class _Shown(Struct, frozen=True, kw_only=True):
    pass


class Searcher(_Shown, frozen=True, kw_only=True):
    name: str
    die: int


class RevealedPack(_Shown, frozen=True, kw_only=True):
    ships: tuple[str, ...]
    crew_quality: int
    localised: bool


class OpenSide(_Shown, frozen=True, kw_only=True):
    """What anyone at the table knows of a side."""

    name: str
    dealt: bool
    tokens: tuple[int, ...]
    searchers: tuple[Searcher, ...]
    revealed: tuple[RevealedPack, ...]
    has_searched: bool
    """It has made this turn's global search."""
    close_searchers: tuple[str, ...]
    """Those that have this turn's close search left."""
    may_reveal: bool
    challenge: Challenge | None


class OwnPack(_Shown, frozen=True, kw_only=True):
    """A subship or wolfpack as its owner knows it. A silent hunter has no `real_token`."""

    ships: tuple[str, ...]
    crew_quality: int
    hidden: bool
    localised: bool
    tokens: tuple[int, ...]
    real_token: int | None
    spare_dummies: int
    may_attack: bool
    may_dive: bool
    may_evade: bool
    may_shift: bool


class Secrets(_Shown, frozen=True, kw_only=True):
    hulls: tuple[Hull, ...]
    gone: tuple[str, ...]
    packs: tuple[OwnPack, ...]
    dummies: tuple[int, ...]
    """The tokens that may be lifted (U9)."""
    crews: tuple[int, ...]
    """The crew qualities that may answer the close search that is waiting, if one is."""


class HuntView(_Shown, frozen=True, kw_only=True):
    version: int = 1
    viewer: int | None
    turn: int
    mode: TokenMode
    fire_localises: bool
    sides: tuple[OpenSide, OpenSide]
    secrets: Secrets | None
    log: tuple[Entry, ...]
    seen: int
    """The length of this viewer's log. An action quotes it, so that a stale or repeated one is refused."""


def hunt_view(hunt: Hunt, viewer: int | None) -> HuntView:
    log = tuple(entry for entry in hunt.log if not entry.private or entry.side == viewer)
    first, second = map(_open_side, hunt.forces)
    return HuntView(
        viewer=viewer,
        turn=hunt.turn,
        mode=hunt.mode,
        fire_localises=hunt.fire_localises,
        sides=(first, second),
        secrets=None if viewer is None else _secrets(hunt, hunt.forces[viewer], hunt.forces[1 - viewer]),
        log=log,
        seen=len(log),
    )


def _open_side(force: Force) -> OpenSide:
    searchers = force.searchers()
    revealed = [
        RevealedPack(ships=tuple(force.crew(pack)), crew_quality=pack.quality, localised=pack.localised)
        for pack in force.live_packs()
        if not pack.is_hidden
    ]
    return OpenSide(
        name=force.name,
        dealt=force.dealt,
        tokens=tuple(sorted(force.tokens)),
        searchers=tuple(Searcher(name=name, die=die) for name, die in searchers.items()),
        revealed=tuple(sorted(revealed, key=lambda pack: pack.ships)),
        has_searched=("U5",) in force.tried,
        close_searchers=tuple(name for name in searchers if ("U6", name) not in force.tried),
        may_reveal=force.may_reveal,
        challenge=force.challenge,
    )


def _secrets(hunt: Hunt, own: Force, enemy: Force) -> Secrets:
    return Secrets(
        hulls=tuple(own.hulls),
        gone=tuple(own.gone),
        packs=tuple(_own_pack(hunt, own, pack) for pack in own.live_packs()),
        dummies=tuple(sorted(number for number, token in own.tokens.items() if not token.real)),
        crews=tuple(own.crews_for(enemy.challenge.token)) if enemy.challenge else (),
    )


def _own_pack(hunt: Hunt, own: Force, pack: UmpiredGroup) -> OwnPack:
    tokens, has_fired = own.numbers_of(pack), ("fire", pack.name) in own.tried
    is_free = pack.revealed_turn not in (None, hunt.turn) and not has_fired
    return OwnPack(
        ships=tuple(own.crew(pack)),
        crew_quality=pack.quality,
        hidden=pack.is_hidden,
        localised=pack.localised,
        tokens=tuple(tokens),
        real_token=next((number for number in tokens if own.tokens[number].real), None),
        spare_dummies=pack.spare_dummies,
        may_attack=not has_fired,
        may_dive=is_free and ("U8", pack.name) not in own.tried,
        may_evade=pack.is_hidden and len(own.tokens) > 1 and ("U9", pack.name) not in own.tried,
        may_shift=pack.is_hidden and pack.name in own.may_shift,
    )
