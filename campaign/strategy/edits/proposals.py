"""Designs that wait for the referee's approval (C27). Adopting one approves it."""

from typing import Annotated

from msgspec import Meta

from campaign.strategy.edits.base import BaseEdit, Change, Editor
from campaign.strategy.edits.factions import check_design
from campaign.strategy.orders.draft import Id
from spacebattle.ships.designs import ShipDesign, SquadronDesign
from tabletop.errors import InputError

LONGEST_REASON = 500


class ProposeDesign(BaseEdit, frozen=True, kw_only=True, tag="propose-design"):
    """Put a `ship` or a `squadron` before the referee, in place of any proposal of that name."""

    alters_sight = False
    faction: Id
    ship: ShipDesign | None = None
    squadron: SquadronDesign | None = None

    def apply(self, editor: Editor) -> Change:
        faction, design = editor.faction(self.faction), self.ship or self.squadron
        if design is None or (self.ship and self.squadron):
            raise InputError("propose either a ship or a squadron")
        check_design(design, editor.world.rules)
        faction.drop_proposal(design.name)
        if isinstance(design, ShipDesign):
            faction.proposed_ships[design.name] = design
        else:
            faction.proposed_squadrons[design.name] = design
        return Change(f"The {design.name} of {faction.name} waits for the referee's approval.", (faction.id,))


class DeclineDesign(BaseEdit, frozen=True, kw_only=True, tag="decline-design"):
    alters_sight = False
    faction: Id
    name: Id
    reason: Annotated[str, Meta(max_length=LONGEST_REASON)] = ""

    def apply(self, editor: Editor) -> Change:
        faction = editor.faction(self.faction)
        if not faction.drop_proposal(self.name):
            raise InputError(f'no design "{self.name}" of {faction.name} waits for approval')
        reason = f" Reason: {self.reason}" if self.reason else ""
        return Change(f"The referee declined the {self.name} of {faction.name}.{reason}", (faction.id,))
