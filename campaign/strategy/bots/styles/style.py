"""What a style is."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from campaign.strategy.orders import Order
from campaign.strategy.view import FactionView
from spacebattle.ships.designs import ShipDesign, SquadronDesign

Design = ShipDesign | SquadronDesign


def _no_designs(view: FactionView) -> Sequence[Design]:
    return ()


class Style(Struct, frozen=True):
    idea: str
    orders: Callable[[FactionView], list[Order]]
    designs: Callable[[FactionView], Sequence[Design]] = _no_designs
    """What it asks to build before it writes a turn's orders. It gets those that a player would be allowed."""
