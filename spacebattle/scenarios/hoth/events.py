"""What happens in the blockade run, and its wording."""

from typing import Literal

from spacebattle.events import Event
from spacebattle.scenarios.hoth.board import MOST_ENTRY_SPEED
from spacebattle.scenarios.hoth.forces import REINFORCEMENTS
from spacebattle.wording import Names, called, describe

RunNews = Literal[
    "entered",
    "entered-with-torpedoes",
    "no-ion-target",
    "locked",
    "lock-missed",
    "hauled",
    "lock-lost",
    "broke-free",
    "held-fast",
    "grappled",
    "grapple-missed",
    "grapple-cut",
    "grapple-held",
    "jumped",
    "jump-failed",
    "cannot-jump",
    "floated",
]

Cause = Literal["held", "no-drive", "no-hyperdrive", "no-drives", "west", "east", "north", "south"]
"""Why the Falcon cannot jump, or the edge at which it made the map float."""


class Reinforced(Event, frozen=True, tag="reinforced"):
    """The last of the dice gave `row`; any before it fell on rows that were used up."""

    side: str
    row: str


class RunReport(Event, frozen=True, tag="blockade-run"):
    news: RunNews
    piece: str = ""
    cause: Cause | None = None


_NEWS: dict[RunNews, str] = {
    "entered": "{piece} enters the map.",
    "entered-with-torpedoes": "{piece} enters the map, armed with proton torpedoes.",
    "no-ion-target": "The ion cannon has no Imperial ship to fire at.",
    "locked": "{piece} locks its tractor beam on the Falcon, and stops it dead.",
    "lock-missed": "{piece} fails to lock its tractor beam on the Falcon.",
    "hauled": "{piece} hauls the Falcon closer.",
    "lock-lost": "The tractor beam of {piece} fails, and the Falcon is free.",
    "broke-free": "The Falcon tears free of {piece}.",
    "held-fast": "The Falcon strains against the beam of {piece}, and is held fast.",
    "grappled": "{piece} grapples the Falcon.",
    "grapple-missed": "{piece} throws its grapple, and misses.",
    "grapple-cut": "The Falcon's crew cuts the grapple of {piece}.",
    "grapple-held": "The Falcon's crew cannot cut the grapple of {piece}.",
    "jumped": "The Falcon jumps to lightspeed.",
    "jump-failed": "The Falcon's hyperdrive whines and dies.",
    "cannot-jump": "The Falcon is at the west edge, but cannot jump.",
    "floated": f"The map floats, and the chase goes on at velocity {MOST_ENTRY_SPEED} or less.",
}
_CAUSES: dict[Cause, str] = {
    "held": "A tractor beam holds it.",
    "no-drive": "Its main drive is out.",
    "no-hyperdrive": "Its hyperdrive is out.",
    "no-drives": "Its main drive and hyperdrive are out.",
    "west": "The Falcon must make the run again.",
    "east": "The Falcon had left by the east edge.",
    "north": "The Falcon had left by the north edge.",
    "south": "The Falcon had left by the south edge.",
}


@describe.register
def _reinforced(event: Reinforced, names: Names) -> str:
    label = next(row.label for row in REINFORCEMENTS[event.side] if row.id == event.row)
    return f"{event.side} reinforcement: {label}."


@describe.register
def _report(event: RunReport, names: Names) -> str:
    news = _NEWS[event.news].format(piece=called(names, event.piece))
    return f"{news} {_CAUSES[event.cause]}" if event.cause else news
