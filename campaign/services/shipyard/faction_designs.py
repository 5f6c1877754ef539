"""The designs that a faction can build, and adding to them from the shipyard."""

from django.db import transaction

from campaign.services import views
from campaign.services.access import Access
from campaign.services.referee.edits import change_designs
from campaign.services.shipyard.designs import Design
from campaign.strategy.edits import AdoptShipDesign, AdoptSquadronDesign, ProposeDesign, RetireDesign
from spacebattle.construction import price_ship, price_squadron
from spacebattle.ruleset import Ruleset
from spacebattle.ships.designs import SquadronDesign
from tabletop.errors import InputError


def campaign_rules(access: Access) -> Ruleset:
    return views.view_of(access).rules.space


def faction_designs(access: Access, faction: str) -> list[Design]:
    own = views.view_of(access, faction).me
    return [*own.ship_designs.values(), *own.squadron_designs.values()]


def adopt_design(access: Access, design: Design, faction: str | None = None) -> bool:
    """Let a faction build a design, in place of any of that name, and the squadrons that it is published with.

    Returns False if it must first wait for the referee's approval (C27).
    """
    chosen = access.commanded(faction)
    if design in faction_designs(access, chosen):
        return True
    if isinstance(design, SquadronDesign):
        return _adopt_or_propose(access, chosen, design)
    is_underpriced = any(line.points < 0 for line in price_ship(design, campaign_rules(access)).lines)
    if is_underpriced and not access.is_referee:
        raise InputError(
            f"The stated points of {design.name} are less than its ordinary parts cost, so only a referee can adopt it."
        )
    with transaction.atomic():
        is_adopted = _adopt_or_propose(access, chosen, design)
        for squadron in design.carries:
            is_new = squadron.name not in views.view_of(access, chosen).me.squadron_designs
            if is_new and price_squadron(squadron, campaign_rules(access)).legal:
                _adopt_or_propose(access, chosen, squadron)
    return is_adopted


def _adopt_or_propose(access: Access, faction: str, design: Design) -> bool:
    view = views.view_of(access, faction)
    needs_approval = view.rules.approve_designs and not access.is_referee
    if needs_approval and design in view.me.proposals:
        return False
    if isinstance(design, SquadronDesign):
        proposal = ProposeDesign(faction=faction, squadron=design)
        change_designs(access, proposal if needs_approval else AdoptSquadronDesign(faction=faction, design=design))
    else:
        proposal = ProposeDesign(faction=faction, ship=design)
        change_designs(access, proposal if needs_approval else AdoptShipDesign(faction=faction, design=design))
    return not needs_approval


def retire_design(access: Access, name: str, faction: str | None = None) -> None:
    """Take a design off a faction's list. What is built to it stays."""
    change_designs(access, RetireDesign(faction=access.commanded(faction), name=name))
