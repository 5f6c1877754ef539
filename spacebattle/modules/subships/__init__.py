"""Subships (U1 to U11): ships that move as tokens among dummies until they attack or are found."""

from spacebattle.engine.edition import Condition, Insert, Module
from spacebattle.modules.subships import detection, state, tactics, tokens
from spacebattle.modules.subships.decisions import NAME
from spacebattle.modules.subships.events import HuntReport

MODULE = Module(
    name=NAME,
    opening=(tokens.FORM_WOLFPACKS, tokens.PLACE_TOKENS),
    phases=(
        Insert(tokens.PLOT_TOKENS, after="orders"),
        *(Insert(phase, after="move-ships") for phase in reversed((tokens.MOVE_TOKENS, *detection.HUNT))),
        Insert(detection.BREAK_CONTACT, before="judge"),
        Insert(tokens.PLACE_DECOYS, before="judge"),
    ),
    questions=tokens.QUESTIONS + detection.QUESTIONS,
    conditions={"subship": Condition(manoeuvres=False, bars=("cloak", "ram")), "submerged": Condition(acts=False)},
    events=(HuntReport,),
    state=state.Hunt,
    start=tokens.start,
    view=state.show,
    counsel=tactics.counsel,
)
