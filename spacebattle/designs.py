"""Ship and squadron designs, in the shape that design files give them."""

from typing import Literal

from msgspec import Struct

HullKind = Literal["warship", "amphibious", "merchant", "base"]
SquadronOption = Literal[
    "interceptor", "attack", "fast", "heavy", "long-range", "needler", "torpedo", "hyperspace", "speeder"
]

FULL_SQUADRON = 6


class Fitting(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One line of a design's systems. `arcs` is spelt in the edition's own arc names."""

    type: str
    arcs: str = ""
    count: int = 1


class ShipDesign(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A ship or a ground base as its designer wrote it; it may be illegal."""

    name: str
    hull: HullKind = "warship"
    mass: int
    thrust: int = 0
    ftl: bool | None = None
    """Unset means a hyperdrive on everything but a base."""
    troop_mass: float | None = None
    """Unset means none, or 40% of an amphibious ship."""
    systems: tuple[Fitting, ...] = ()

    @property
    def has_ftl(self) -> bool:
        return self.hull != "base" if self.ftl is None else self.ftl


class SquadronDesign(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Six fighters or, with the `speeder` option, six atmospheric speeders (X7, X10)."""

    name: str
    options: tuple[SquadronOption, ...] = ()
    ace: bool = False
