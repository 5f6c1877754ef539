"""The Hoth blockade run (F1 to F13), after Mark Drake's "I'll Get Her Out on the Falcon"."""

import msgspec

from spacebattle.editions.fleetbook.events import Initiative
from spacebattle.engine.edition import Insert, Module, Replace
from spacebattle.scenarios import Scenario, Switch, TablePack, Variants
from spacebattle.scenarios.hoth import (
    arrivals,
    ending,
    entries,
    events,
    pack,
    pilots,
    printing,
    showing,
    state,
    tactics,
    tractors,
)
from spacebattle.scenarios.hoth.forces import IMPERIAL, NAME, REBEL
from spacebattle.scenarios.hoth.options import DEFAULTS, RULES, Options, load_options, load_ships, stand_ins_file
from spacebattle.setup import BattleSetup

__all__ = ["MODULE", "SCENARIO", "Options", "load_options", "load_ships", "setup", "setup_from"]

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


_VARIANTS = Variants(
    default=DEFAULTS,
    setup=setup,
    switches=(
        Switch(
            "reinforcements",
            "Random reinforcements",
            "Without them, a Star Destroyer and a shuttle start with the picket.",
        ),
    ),
    read=load_options,
    ships_file=stand_ins_file,
)

SCENARIO = Scenario(
    name=NAME,
    title="The Hoth blockade run",
    summary="The Millennium Falcon runs an Imperial blockade, while both sides' reinforcements arrive by chance.",
    setup=setup,
    setup_from=setup_from,
    rules=MODULE,
    variants=_VARIANTS,
    pack=TablePack(
        variants=_VARIANTS,
        contents=pack.ScenarioPack,
        make=pack.pack,
        layout=printing.layout,
        replaced=printing.replaced,
        instructions=printing.INSTRUCTIONS,
    ),
    manual_page="reference/rules/blockade-run",
    aims=showing.AIMS,
    markings=showing.MARKINGS,
    cues=showing.cues,
    is_turning_point=showing.is_turning_point,
    phase_labels=showing.PHASE_LABELS,
    labels=showing.LABELS,
    guidance=showing.GUIDANCE,
    standing=showing.standing,
)
