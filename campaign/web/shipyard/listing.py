"""What the shipyard's pages share: the edition asked for, and designs with their prices."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from django.http import Http404, HttpRequest

from campaign.models.users import User
from campaign.services.shipyard.designs import ShelfDesign
from spacebattle.construction import Price, price_design
from spacebattle.construction.editions import CONSTRUCTION
from spacebattle.construction.squadrons import OPTION_LABELS
from spacebattle.designs import ShipDesign
from spacebattle.ruleset import EditionName, Ruleset

NAVY_TITLES = {"": "Your library", "empire": "Empire starters", "alliance": "Alliance starters"}


@dataclass(frozen=True)
class Listed:
    item: ShelfDesign
    price: Price

    @property
    def summary(self) -> str:
        design = self.item.design
        if not isinstance(design, ShipDesign):
            words = [OPTION_LABELS[option].lower() for option in design.options] + ["ace"] * design.ace
            return f"Squadron: {', '.join(words) or 'standard'}"
        thrust = f", thrust {design.thrust}" if design.thrust else ""
        return f"{design.role or design.hull.capitalize()}: MASS {design.mass}{thrust}"

    @property
    def table_only(self) -> bool:
        design = self.item.design
        return isinstance(design, ShipDesign) and any(fitting.table_only for fitting in design.systems)


def owner_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def asked_edition(request: HttpRequest) -> EditionName:
    asked = request.GET.get("rules", "crossover")
    for edition in CONSTRUCTION:
        if edition == asked:
            return edition
    raise Http404


def edition_tabs(edition: EditionName) -> dict[str, object]:
    return {"edition": edition, "editions": {name: rules.title for name, rules in CONSTRUCTION.items()}}


def listed(items: Iterable[ShelfDesign], rules: Ruleset) -> list[Listed]:
    return [Listed(item, price_design(item.design, rules)) for item in items]


def by_navy(items: list[ShelfDesign], rules: Ruleset) -> dict[str, list[Listed]]:
    """The library and each navy's starters, by title."""
    return {title: listed((item for item in items if item.navy == navy), rules) for navy, title in NAVY_TITLES.items()}
