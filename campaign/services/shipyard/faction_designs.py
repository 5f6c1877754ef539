"""The designs that a faction can build, and adding to them from the shipyard."""

from django.db import transaction

from campaign.services import views
from campaign.services.access import Access
from campaign.services.referee.edits import change_designs
from campaign.services.shipyard.designs import Design
from campaign.strategy.edits import AdoptShipDesign, AdoptSquadronDesign, RetireDesign
from spacebattle.construction import price_ship, price_squadron
from spacebattle.ruleset import Ruleset
from spacebattle.ships.designs import SquadronDesign
from tabletop.errors import InputError


def campaign_rules(access: Access) -> Ruleset:
    return views.view_of(access).rules.space


def faction_designs(access: Access, faction: str) -> list[Design]:
    own = views.view_of(access, faction).me
    return [*own.ship_designs.values(), *own.squadron_designs.values()]


def adopt_design(access: Access, design: Design, faction: str | None = None) -> None:
    """Let a faction build a design, in place of any of that name, and the squadrons that it is published with."""
    chosen = access.commanded(faction)
    if design in faction_designs(access, chosen):
        return
    if isinstance(design, SquadronDesign):
        change_designs(access, AdoptSquadronDesign(faction=chosen, design=design))
        return
    is_underpriced = any(line.points < 0 for line in price_ship(design, campaign_rules(access)).lines)
    if is_underpriced and not access.is_referee:
        raise InputError(
            f"The stated points of {design.name} are less than its ordinary parts cost, so only a referee can adopt it."
        )
    with transaction.atomic():
        change_designs(access, AdoptShipDesign(faction=chosen, design=design))
        for squadron in design.carries:
            is_new = squadron.name not in views.view_of(access, chosen).me.squadron_designs
            if is_new and price_squadron(squadron, campaign_rules(access)).legal:
                change_designs(access, AdoptSquadronDesign(faction=chosen, design=squadron))


def retire_design(access: Access, name: str, faction: str | None = None) -> None:
    """Take a design off a faction's list. What is built to it stays."""
    change_designs(access, RetireDesign(faction=access.commanded(faction), name=name))
