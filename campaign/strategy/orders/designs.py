"""The order that adds a design to those that a faction can build (C2)."""

from collections.abc import Hashable
from typing import TypeVar

from campaign.strategy.orders.draft import BaseOrder, Draft, Refusal
from spacebattle.construction import price_design
from spacebattle.designs import ShipDesign, SquadronDesign

MOST_DESIGNS = 300
"""Of ships, and again of squadrons, for one faction."""

_Design = TypeVar("_Design", ShipDesign, SquadronDesign)


class AdoptDesign(BaseOrder, frozen=True, kw_only=True, tag="adopt-design"):
    """Add a legal `ship` or `squadron` design under a new name. It is free, and later orders this turn can build it."""

    ship: ShipDesign | None = None
    squadron: SquadronDesign | None = None

    @property
    def slot(self) -> Hashable:
        return "design", self.ship and self.ship.name, self.squadron and self.squadron.name

    def describe(self, draft: Draft) -> str:
        design = self.ship or self.squadron
        if design is None:
            return "Adopt a design."
        return f"Adopt the design {design.name}, at {price_design(design, draft.rules.space).points:,} FTP each."

    def apply(self, draft: Draft) -> None:
        if self.ship and not self.squadron:
            _adopt(draft, self.ship, draft.me.ship_designs)
        elif self.squadron and not self.ship:
            _adopt(draft, self.squadron, draft.me.squadron_designs)
        else:
            raise Refusal("give either a ship or a squadron")


def _adopt(draft: Draft, design: _Design, known: dict[str, _Design]) -> None:
    price = price_design(design, draft.rules.space)
    if price.problems:
        raise Refusal(f"{design.name} is not legal here: {price.problems[0].message}", price.problems[0].rule)
    if any(line.points < 0 for line in price.lines):
        raise Refusal(f"the stated points of {design.name} are less than its ordinary parts cost", "FB11")
    if known.get(design.name, design) != design:
        raise Refusal(f"you already have another design called {design.name}; give this one a new name", "C2")
    if len(known) >= MOST_DESIGNS:
        raise Refusal(f"a faction may have at most {MOST_DESIGNS} designs of each kind", "C2")
    known[design.name] = design
