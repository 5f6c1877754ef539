"""Each edition's construction rules, as one record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from spacebattle.construction import fleet_book, second_edition
from spacebattle.construction.arcs import FOUR_ARCS, SIX_ARCS
from spacebattle.construction.prices import ShipPrice
from spacebattle.construction.squadrons import FLEET_BOOK_SQUADRONS, SECOND_EDITION_SQUADRONS, SquadronTable
from spacebattle.construction.systems import SystemType
from spacebattle.ruleset import EditionName, Ruleset
from spacebattle.ships.designs import ShipDesign
from spacebattle.ships.sheets import RecordSheet


@dataclass(frozen=True)
class Construction:
    title: str
    arcs: tuple[str, ...]
    """Clockwise from the bow."""
    systems: Mapping[str, SystemType]
    squadrons: SquadronTable
    build: Callable[[ShipDesign, Ruleset], tuple[ShipPrice, RecordSheet]]


def _second_edition(title: str, book: second_edition.Amendments) -> Construction:
    return Construction(title, FOUR_ARCS, book.systems, SECOND_EDITION_SQUADRONS, partial(second_edition.build, book))


CONSTRUCTION: Mapping[EditionName, Construction] = {
    "crossover": _second_edition("Star Wars crossover", second_edition.CROSSOVER),
    "ft2": _second_edition("Full Thrust second edition", second_edition.FT2),
    "fleetbook": Construction(
        "Fleet Book", SIX_ARCS, fleet_book.FLEET_BOOK_SYSTEMS, FLEET_BOOK_SQUADRONS, fleet_book.build
    ),
}
