"""A table as a versioned JSON document, and back.

Anything whose order matters is a list, since a database may reorder the keys of an object.
"""

from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct

from spacebattle.decisions import FireOptions
from spacebattle.dice import DiceState
from spacebattle.engine.edition import Edition
from spacebattle.engine.fit import UNFITTED, Fit
from spacebattle.engine.state import Force, Landing, Ordnance, Progress, Ship, Squadron
from spacebattle.engine.table import Table
from spacebattle.errors import InputError
from spacebattle.replay import Replay
from spacebattle.result import BattleResult, BoardingOutcome
from spacebattle.setup import BattleSetup
from spacebattle.views import PlanetView

VERSION = 1


class SavedBattle(Struct, kw_only=True):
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


def as_document(table: Table, replays: list[Replay]) -> dict[str, Any]:
    saved = SavedBattle(
        version=VERSION,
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


def read_document(document: object) -> SavedBattle:
    version = document.get("version") if isinstance(document, dict) else None
    if version != VERSION:
        raise InputError(f"this is not a saved battle of version {VERSION}" + (f"; it is {version}" if version else ""))
    return convert_saved(document, SavedBattle)  # type: ignore[no-any-return]


def convert_saved(data: object, kind: Any) -> Any:
    try:
        return msgspec.convert(data, kind, dec_hook=lambda kind, value: UNFITTED)
    except msgspec.ValidationError as error:
        raise InputError(f"the saved battle is damaged: {error}") from None


def restore(table: Table, saved: SavedBattle) -> None:
    """Fill an empty table that was made with the saved set-up and dice."""
    edition: Edition = table.edition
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
    for module in edition.modules:
        if module.name in saved.module_state:
            table.module_state[module.name] = convert_saved(saved.module_state[module.name], module.state)
    decision_type = union_of(tuple(question.decision for question in edition.questions))
    table.pending = {one.side: one for one in convert_saved(saved.pending, list[decision_type])}  # type: ignore[valid-type]
    table.events = convert_saved(saved.events, list[union_of(edition.events)])  # type: ignore[misc]
