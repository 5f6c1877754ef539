"""The referee's rulings on the designs that players propose (C27)."""

from hashlib import sha256

import msgspec
from msgspec import Struct

from campaign.models.campaigns import Campaign
from campaign.services.access import Access
from campaign.services.announcements import checked_reason
from campaign.services.errors import StaleError
from campaign.services.referee.edits import change_designs
from campaign.services.snapshots import head_world
from campaign.strategy.edits import AdoptShipDesign, AdoptSquadronDesign, DeclineDesign
from spacebattle.ships.designs import ShipDesign, SquadronDesign


class Proposal(Struct, frozen=True, kw_only=True):
    """It holds a `ship` or a `squadron`."""

    id: str
    """It changes with the design, so that a ruling is never made on one that the referee has not seen."""
    faction: str
    ship: ShipDesign | None = None
    squadron: SquadronDesign | None = None

    @property
    def design(self) -> ShipDesign | SquadronDesign:
        design = self.ship or self.squadron
        assert design is not None
        return design


def waiting_designs(campaign: Campaign) -> list[Proposal]:
    """Every faction's secrets, so not for a blind referee to read."""
    if campaign.has_ended:
        return []
    return [
        Proposal(
            id=sha256(msgspec.json.encode([faction.key, design])).hexdigest()[:16],
            faction=key,
            ship=design if isinstance(design, ShipDesign) else None,
            squadron=design if isinstance(design, SquadronDesign) else None,
        )
        for key, faction in sorted(head_world(campaign).factions.items())
        if not faction.eliminated
        for design in faction.proposals
    ]


def proposals(access: Access) -> list[Proposal]:
    access.require_referee()
    access.require_sight()
    return waiting_designs(access.campaign)


def rule_on(access: Access, proposal_id: str, *, approve: bool, reason: str = "") -> str:
    """Approve or decline a proposal, and return the ruling in words. Only its faction is told."""
    proposal = next((one for one in proposals(access) if one.id == proposal_id), None)
    if proposal is None:
        raise StaleError("That design has been changed or ruled on since you saw it.")
    faction, design = proposal.faction, proposal.design
    if not approve:
        reason = reason.strip() and checked_reason(reason)
        return change_designs(access, DeclineDesign(faction=faction, name=design.name, reason=reason))
    if isinstance(design, ShipDesign):
        return change_designs(access, AdoptShipDesign(faction=faction, design=design))
    return change_designs(access, AdoptSquadronDesign(faction=faction, design=design))
