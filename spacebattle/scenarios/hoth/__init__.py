"""The Hoth blockade run (F1 to F13), after Mark Drake's "I'll Get Her Out on the Falcon"."""

import msgspec

from spacebattle.editions.fleetbook.events import Initiative
from spacebattle.engine.edition import Insert, Module, Replace
from spacebattle.scenarios.hoth import arrivals, ending, entries, events, pilots, state, tactics, tractors
from spacebattle.scenarios.hoth.forces import IMPERIAL, NAME, REBEL
from spacebattle.scenarios.hoth.options import DEFAULTS, RULES, Options, load_options, load_ships
from spacebattle.setup import BattleSetup

__all__ = ["MODULE", "Options", "load_options", "load_ships", "setup", "setup_from"]

TURN_LIMIT = 60

MODULE = Module(
    name=NAME,
    opening=(arrivals.DEPLOY,),
    phases=(
        Insert(arrivals.REINFORCE, after="initiative"),
        Insert(arrivals.REBELS_LEAD, before="move-fighters"),
        Insert(pilots.PRIMARY_MOVE, after="move-fighters"),
        Insert(arrivals.RESTORE_INITIATIVE, after=pilots.PRIMARY_MOVE.name),
        Insert(tractors.BREAK_FREE, before="move-ships"),
        Insert(tractors.WORK_BEAMS, after="move-ships"),
        Insert(pilots.SECONDARY_MOVE, after="secondary-move"),
        Insert(tractors.CHECK_BEAM, after="fire"),
        Insert(ending.GRAPPLE, before="damage-control"),
        Replace("damage-control", pilots.DAMAGE_CONTROL),
        Replace("judge", ending.JUDGE),
    ),
    questions=(entries.ENTRIES, arrivals.ION_BLASTS, pilots.MOVES, tractors.TRACTORS),
    actions=(tractors.BREAK,),
    conditions={**pilots.CONDITIONS, **tractors.CONDITIONS},
    events=(events.Reinforced, events.RunReport),
    listeners=((Initiative, arrivals.note_sixes),),
    state=state.Run,
    start=arrivals.start,
    view=state.add_notes,
    counsel=tactics.counsel,
    adjust=pilots.adjust,
    amend=pilots.amend,
)


def setup(options: Options = DEFAULTS) -> BattleSetup:
    """Raises `InputError` if a replacement ship cannot play its role."""
    options = options.completed()
    return BattleSetup(
        rules=RULES,
        sides=(arrivals.opening_side(REBEL, options), arrivals.opening_side(IMPERIAL, options)),
        turn_limit=TURN_LIMIT,
        scenario=NAME,
        scenario_data=msgspec.json.decode(msgspec.json.encode(options)),
    )


def setup_from(raw: bytes, file: str = "") -> BattleSetup:
    return setup(load_options(raw, file))
