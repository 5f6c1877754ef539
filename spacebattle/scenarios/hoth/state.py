"""What the scenario remembers between decisions, and what it tells both sides."""

from msgspec import Struct
from msgspec.structs import replace

from spacebattle.engine.state import Ship
from spacebattle.engine.table import Table
from spacebattle.scenarios.hoth import board
from spacebattle.scenarios.hoth.forces import FALCON_ID, NAME
from spacebattle.views import SideView


class Arrival(Struct, frozen=True, forbid_unknown_fields=True):
    """A piece that is on the map at its default place, and whose side has yet to say how it enters."""

    piece: str
    side: str
    row: str = ""
    """The reinforcement that brought it; empty for the opening forces."""


class Run(Struct, kw_only=True, forbid_unknown_fields=True):
    has_reinforcements: bool = True
    arriving: list[Arrival] = []
    sixes: list[str] = []
    """The sides that are owed a reinforcement."""
    received: dict[str, list[str]] = {}
    drawn_from_pool: list[str] = []
    true_initiative: str = ""
    """Who won the first turn's roll, while the Rebel fighters move first regardless (F1)."""
    jedi_to_move: list[str] = []
    held_by: str | None = None
    strained_against: list[str] = []
    """The destroyers whose beams the Falcon has tried to break (F10)."""
    grappled_by: list[str] = []
    jumps_failed: int = 0
    floats: int = 0

    @property
    def jump_needs(self) -> int:
        return 4 if self.jumps_failed else 5


class Notes(Struct, frozen=True):
    """`view.notes["hoth"]`."""

    map: board.Area
    jump_zone: float
    jump_needs: int
    floats: int
    held_by: str | None


def run_of(table: Table) -> Run:
    run: Run = table.module_state[NAME]
    return run


def falcon_of(table: Table) -> Ship:
    return table.ships[FALCON_ID]


def add_notes(table: Table, view: SideView) -> SideView:
    run = run_of(table)
    notes = Notes(board.MAP, board.JUMP_ZONE, run.jump_needs, run.floats, run.held_by)
    return replace(view, notes={**view.notes, NAME: notes})
