"""What squadrons cost, and how far and how long they fly (X7, X10, FB10)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from msgspec import Struct

from spacebattle.construction.prices import Price, PriceLine, Problem
from spacebattle.ships.designs import SquadronDesign, SquadronOption

OPTION_LABELS: Mapping[SquadronOption, str] = {
    "interceptor": "Interceptor",
    "attack": "Attack",
    "fast": "Fast",
    "heavy": "Heavy",
    "long-range": "Long range",
    "needler": "Needler",
    "torpedo": "Torpedo",
    "hyperspace": "Hyperspace",
    "speeder": "Atmospheric speeder",
}
_ACE_POINTS = 2
_NOT_WITH_INTERCEPTOR: tuple[SquadronOption, ...] = ("attack", "torpedo", "needler")


class SquadronSheet(Struct, frozen=True, kw_only=True):
    """A squadron design's figures under one edition, before any module changes them."""

    name: str
    points: int
    move: int
    secondary_move: int
    """After ships move; 0 in an edition that has no such move."""
    endurance: int
    """Turns of combat, or in the Fleet Book combat endurance factors."""


@dataclass(frozen=True, kw_only=True)
class SquadronTable:
    rule: str
    fighters: int
    speeders: int
    options: Mapping[SquadronOption, int]
    move: int
    fast_move: int
    secondary_move: int
    endurance: int
    long_endurance: int

    def price(self, design: SquadronDesign) -> Price:
        if "speeder" in design.options:
            lines = [PriceLine("Six atmospheric speeders", 0, self.speeders, "X10")]
        else:
            lines = [PriceLine("Six fighters", 0, self.fighters, self.rule)]
        for option, points in self.options.items():
            if option in design.options:
                lines.append(PriceLine(OPTION_LABELS[option], 0, points, self.rule))
        if design.ace:
            lines.append(PriceLine("Ace", 0, _ACE_POINTS, "X7"))
        return Price(name=design.name, lines=tuple(lines), problems=tuple(_problems(design)))

    def sheet(self, design: SquadronDesign) -> SquadronSheet:
        return SquadronSheet(
            name=design.name,
            points=self.price(design).points,
            move=self.fast_move if "fast" in design.options else self.move,
            secondary_move=self.secondary_move,
            endurance=self.long_endurance if "long-range" in design.options else self.endurance,
        )


def _problems(design: SquadronDesign) -> Iterator[Problem]:
    options = design.options
    if "hyperspace" in options and "long-range" not in options:
        yield Problem("X7", "A hyperspace squadron must be long range too.")
    if "interceptor" in options:
        for other in _NOT_WITH_INTERCEPTOR:
            if other in options:
                yield Problem("X7", f"Interceptors cannot also be {other} fighters.")
    if "speeder" in options and len(set(options)) > 1:
        yield Problem("X10", "Speeders take no fighter options.")
