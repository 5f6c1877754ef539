"""What happens only under the Fleet Book, and its wording."""

from typing import Literal

from spacebattle.events import Event
from spacebattle.wording import Names, called, describe


class Initiative(Event, frozen=True, tag="initiative"):
    """A die for each side, in the set-up's order. After a tie, with no `winner`, another follows."""

    winner: str | None


class EmpHits(Event, frozen=True, tag="emp-hits"):
    attacker: str
    target: str
    hits: int


FleetBookNews = Literal[
    "rolled",
    "bridge-hit",
    "bridge-gone",
    "control-regained",
    "air-failing",
    "abandoned",
    "core-breached",
    "core-held",
    "core-exploded",
    "core-dumped",
    "grounded",
    "quick-turnaround",
    "slow-turnaround",
    "tied-up",
    "evading",
    "no-target",
]


class FleetBookReport(Event, frozen=True, tag="fleet-book"):
    piece: str
    news: FleetBookNews
    turns: int = 0
    other: str = ""


EVENTS = (Initiative, EmpHits, FleetBookReport)

_NEWS = {
    "rolled": "{piece} rolls over.",
    "bridge-hit": "The bridge of {piece} is hit, and it is out of control for {turns}.",
    "bridge-gone": "The bridge of {piece} is wrecked, and it is out of control for good.",
    "control-regained": "{piece} is under control again.",
    "air-failing": "Life support on {piece} will fail in {turns} unless it is repaired.",
    "abandoned": "Life support on {piece} fails, and it is abandoned.",
    "core-breached": "The power core of {piece} is breached.",
    "core-held": "The power core of {piece} holds.",
    "core-exploded": "The power core of {piece} explodes.",
    "core-dumped": "{piece} dumps its power core, and drifts.",
    "grounded": "{piece} cannot be made ready again in this battle.",
    "quick-turnaround": "{piece} will be ready to launch next turn.",
    "slow-turnaround": "{piece} will be ready to launch the turn after next.",
    "tied-up": "{piece} must fight its way past {other}.",
    "evading": "{piece} evades the ships' guns.",
    "no-target": "{piece} finds no target.",
}


@describe.register
def _initiative(event: Initiative, names: Names) -> str:
    return f"The initiative goes to {event.winner}." if event.winner else "The initiative is tied, and rolled again."


@describe.register
def _emp_hits(event: EmpHits, names: Names) -> str:
    hits = f"{event.hits} hit{'s' * (event.hits != 1)}" if event.hits else "no effect"
    return f"{called(names, event.attacker)} fires EMP beams at {called(names, event.target)}: {hits}."


@describe.register
def _report(event: FleetBookReport, names: Names) -> str:
    turns = f"{event.turns} turn{'s' * (event.turns != 1)}"
    return _NEWS[event.news].format(piece=called(names, event.piece), other=called(names, event.other), turns=turns)
