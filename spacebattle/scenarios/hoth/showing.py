"""What players are shown of the blockade run on a screen."""

from collections.abc import Mapping
from typing import Any

from spacebattle.cues import Cue, Fate, NewTrack, Tether
from spacebattle.scenarios import Guidance, Marking
from spacebattle.scenarios.hoth import board
from spacebattle.scenarios.hoth.decisions import BREAK_LOCK
from spacebattle.scenarios.hoth.forces import FALCON_ID, NAME
from spacebattle.scenarios.hoth.state import Notes
from spacebattle.views import SideView

AIMS = (
    "Get the Falcon to the jump zone with its drive and hyperdrive working. Keep it from tractor beams and shuttles.",
    "Take the Falcon whole: cripple it with EMP beams, then hold it with a tractor beam or grapple it from a shuttle.",
)
MARKINGS = (Marking("", 0, 0, board.WIDTH, board.DEPTH), Marking("Jump zone", 0, 0, board.JUMP_ZONE, board.DEPTH))
PHASE_LABELS = {"check-lock": "tractor beams", "rebels-lead": "initiative", "restore-initiative": "initiative"}
LABELS = {BREAK_LOCK: "Break the tractor lock, on course", "torpedoes": "Proton torpedoes"}
GUIDANCE = {
    "entry": Guidance("Bring your forces on", "Select a piece, then click where it comes on.", "F1"),
    "ion-blast": Guidance(
        "Fire the ion cannon", "Three EMP dice strike any one Imperial ship. Each hit may knock out a system.", "F3"
    ),
    "tractor": Guidance(
        "Lock tractor beams",
        "Choose which destroyers try for a lock. Each try uses a fire control.",
        "F8",
        declining="Do not try",
        chance_of="lock",
    ),
    "jedi-move": Guidance("Move the Jedi", "Click where the craft should go, or on an enemy to close with it.", "F4"),
}

_TURNING_NEWS = ("jumped", "locked", "lock-lost", "broke-free", "grappled", "grapple-cut", "jump-failed", "cannot-jump")


def cues(event: dict[str, Any]) -> tuple[Cue, ...]:
    match _news(event):
        case "floated":
            return (NewTrack(),)
        case "entered" | "entered-with-torpedoes":
            return (NewTrack(event["piece"]),)
        case "jumped":
            return (Fate(FALCON_ID, "jumped"),)
        case "locked":
            return (Tether(FALCON_ID, event["piece"]),)
        case "lock-lost" | "broke-free":
            return (Tether(FALCON_ID),)
    return ()


def is_turning_point(event: dict[str, Any]) -> bool:
    return event["kind"] == "reinforced" or _news(event) in _TURNING_NEWS


def standing(view: SideView, names: Mapping[str, str]) -> str:
    notes: Notes = view.notes[NAME]
    if notes.held_by:
        return f"{names.get(notes.held_by, 'A Star Destroyer')} holds the Falcon in a tractor beam."
    return f"In the jump zone, the Falcon jumps on {notes.jump_needs}+."


def _news(event: dict[str, Any]) -> str | None:
    return event["news"] if event["kind"] == "blockade-run" else None
