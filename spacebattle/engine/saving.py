"""A table as a versioned JSON document, and back.

Anything whose order matters is a list, since a database may reorder the keys of an object.
"""

from copy import deepcopy
from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct

from spacebattle.decisions import FireOptions
from spacebattle.engine.edition import Rulebook
from spacebattle.engine.fit import UNFITTED, Fit
from spacebattle.engine.state import Force, Landing, Ordnance, Progress, Ship, Squadron
from spacebattle.engine.table import Table
from spacebattle.replay import Replay
from spacebattle.results.result import BattleResult, BoardingOutcome
from spacebattle.setup import BattleSetup
from spacebattle.views import PlanetView
from tabletop.dice import DiceState
from tabletop.errors import InputError, unknown_name
from tabletop.versions import Change, NewerVersionError, chain, upgrade


class SavedBattle(Struct, kw_only=True, forbid_unknown_fields=True):
    version: int
    setup: BattleSetup
    dice: DiceState
    progress: Progress
    forces: list[Force]
    ships: list[Ship]
    squadrons: list[Squadron]
    ordnance: list[Ordnance]
    landings: list[Landing]
    planet: PlanetView | None
    boardings: list[BoardingOutcome]
    firing: list[FireOptions]
    module_state: dict[str, Any]
    pending: list[Any]
    events: list[Any]
    result: BattleResult | None
    replays: list[Replay]


@cache
def union_of(types: tuple[type, ...]) -> Any:
    return reduce(or_, types)


def _leave_out(value: object) -> None:
    if not isinstance(value, Fit):
        raise NotImplementedError(f"cannot save a {type(value).__name__}")


def as_document(table: Table, replays: list[Replay], changes: tuple[Change, ...]) -> dict[str, Any]:
    saved = SavedBattle(
        version=version_after(changes),
        setup=table.setup,
        dice=table.dice.state(),
        progress=table.progress,
        forces=list(table.forces.values()),
        ships=list(table.ships.values()),
        squadrons=list(table.squadrons.values()),
        ordnance=list(table.ordnance.values()),
        landings=list(table.landings.values()),
        planet=table.planet,
        boardings=table.boardings,
        firing=[options for side in table.sides for options in table.firing[side].values()],
        module_state=table.module_state,
        pending=list(table.pending.values()),
        events=table.events,
        result=table.result,
        replays=replays,
    )
    document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(saved, enc_hook=_leave_out))
    return document


def read_document(document: object, changes: tuple[Change, ...]) -> SavedBattle:
    version = document.get("version") if isinstance(document, dict) else None
    if not isinstance(version, int) or version < 1:
        raise InputError("this is not a saved battle")
    if version > version_after(changes):
        raise NewerVersionError(version, version_after(changes))
    saved: SavedBattle = _convert(document, SavedBattle, chain(SavedBattle, changes, version))
    return saved


def version_after(changes: tuple[Change, ...]) -> int:
    return max((change.version for change in changes), default=1)


def parts_under(rulebook: Rulebook) -> dict[str, Any]:
    """The types of a saved battle's parts that depend on its rules."""
    decisions = union_of(tuple(question.decision for question in rulebook.questions))
    parts = {"pending": list[decisions], "events": list[union_of(rulebook.events)]}  # type: ignore[valid-type,misc]
    return parts | {f"state of {module.name}": module.state for module in rulebook.modules if module.state}


def _convert(data: object, kind: Any, changes: tuple[Change, ...]) -> Any:
    if changes:
        upgrade(data := deepcopy(data), kind, changes)
    try:
        return msgspec.convert(data, kind, dec_hook=lambda kind, value: UNFITTED)
    except msgspec.ValidationError as error:
        raise InputError(f"the saved battle is damaged: {error}") from None


def restore(table: Table, rulebook: Rulebook, saved: SavedBattle, changes: tuple[Change, ...]) -> None:
    """Fill an empty table that was made with the saved set-up and dice."""
    parts = parts_under(rulebook)

    def read(name: str, data: object) -> Any:
        if name not in parts:
            raise InputError(f"the saved battle is damaged: its rules have no {name}")
        return _convert(data, parts[name], chain(parts[name], changes, saved.version))

    phases = [phase.name for phase in rulebook.opening + rulebook.phases]
    if saved.progress.phase not in phases:
        raise InputError(f"the saved battle is damaged: {unknown_name('phase', saved.progress.phase, phases)}")
    table.progress, table.planet, table.result = saved.progress, saved.planet, saved.result
    table.forces = {force.name: force for force in saved.forces}
    table.add_ships(saved.ships)
    for squadron in saved.squadrons:
        table.add_squadron(squadron)
    for marker in saved.ordnance:
        table.ordnance[marker.id] = marker
        table.touch(marker)
    table.landings = {landing.entry.id: landing for landing in saved.landings}
    table.boardings = saved.boardings
    for options in saved.firing:
        table.firing[table.ships[options.ship].side][options.ship] = options
    table.module_state |= {name: read(f"state of {name}", state) for name, state in saved.module_state.items()}
    table.pending = {one.side: one for one in read("pending", saved.pending)}
    table.events = read("events", saved.events)
