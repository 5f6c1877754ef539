"""What a faction has seen of the others (C14). Views show rivals from these records alone."""

from typing import Literal

from msgspec import Struct

from spacebattle.ships.damage import Damage
from spacebattle.ships.designs import ShipDesign
from spacebattle.ships.sheets import SizeBand

Detail = Literal[0, 1, 2]
"""0 shows counts, 1 the class of each ship, 2 its name and damage as well."""


class _Record(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class ShipSighting(_Record, frozen=True, kw_only=True):
    design: str
    mass: int
    band: SizeBand
    name: str | None = None
    damage: Damage | None = None


class FleetSighting(_Record, frozen=True, kw_only=True):
    id: str
    faction: str
    escorts: int = 0
    cruisers: int = 0
    capitals: int = 0
    points: int = 0
    """An estimate from the counts, unless `ships` is known."""
    ships: tuple[ShipSighting, ...] = ()
    scanned_turn: int = 0
    """When `ships` was learnt, which may be earlier than the sighting."""


class ZoneSighting(_Record, frozen=True, kw_only=True):
    zone: str
    faction: str
    sgp: int = 0
    """The garrison's strength, rounded up unless `exact`."""
    exact: bool = False
    bases: int = 0
    base_details: tuple[ShipSighting, ...] = ()


class Sighting(_Record, frozen=True, kw_only=True):
    """Other factions' forces in one system, as last seen. A zone not listed was the viewer's or nobody's."""

    system: str
    turn: int
    fleets: tuple[FleetSighting, ...] = ()
    zones: tuple[ZoneSighting, ...] = ()
    battle: bool = False
    """The system was locked by a battle (C15)."""


class Knowledge(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    sightings: dict[str, Sighting] = {}
    """By system."""
    in_sight: tuple[str, ...] = ()
    designs: dict[str, dict[str, ShipDesign]] = {}
    """By faction and name, the designs that it has met in battle or scanned in full."""
