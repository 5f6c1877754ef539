"""Reading one entry of a builder ship's lists of systems, ordnance and weapons."""

import json
import re
from fractions import Fraction
from math import ceil
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from spacebattle.construction.arcs import SIX_ARCS, arc_run, spell_arcs
from spacebattle.editions.fleetbook.builder.vocabulary import (
    BUILDER_SIZED,
    COUNTERPARTS,
    MASS_PER_CAPACITY,
    OTHER_NAMES,
    PRINTED_NAMES,
    refuse_slips,
)
from spacebattle.editions.fleetbook.construction import SYSTEMS
from spacebattle.ships.designs import Fitting
from tabletop.conversion import fold
from tabletop.documents import convert
from tabletop.errors import InputError, unknown_name

_Arc = Literal["F", "FS", "AS", "A", "AP", "FP"]
_Count = Annotated[int, Meta(ge=0, le=2000)]
_FOUGHT = {**COUNTERPARTS, **BUILDER_SIZED}
_NAMES = {fold(name): name for name in (*(known.name for known in _FOUGHT.values()), *OTHER_NAMES)}
_UNUSED_KEYS = (
    "x",
    "y",
    "glyph",
    "range",
    "mode",
    "heavy",
    "highIntensity",
    "facingArc",
    "weapons",
    "size",
    "catapult",
)


class Entry(Struct, rename="camel"):
    """Every parameter that tells one system from another. The rest matter only to systems that we keep by name."""

    name: Annotated[str, Meta(min_length=1, max_length=50)]
    id: str = ""
    size_class: _Count | None = field(default=None, name="class")
    left_arc: _Arc | None = None
    num_arcs: Annotated[int, Meta(ge=1, le=6)] | None = None
    arc: _Arc | None = None
    type: Annotated[str, Meta(max_length=20)] = ""
    modifier: Annotated[str, Meta(max_length=20)] | None = None
    level: Literal[1, 2] | None = None
    thrust: Annotated[int, Meta(ge=0, le=100)] = 0
    transfer_mass: _Count = 0
    capacity: _Count = 0
    ratio: Annotated[float, Meta(ge=0, le=100)] | None = None
    magazine: str | None = None
    advanced: bool = False
    area: bool = False
    is_rack: bool = False
    crit_rules: bool = False

    @property
    def arcs(self) -> tuple[str, ...]:
        if self.left_arc is None and self.num_arcs is None:
            return (self.arc,) if self.arc else ()
        count = self.num_arcs or 1
        return SIX_ARCS if count == len(SIX_ARCS) else arc_run(self.left_arc or "F", count, SIX_ARCS)

    @property
    def variant(self) -> str:
        return "" if self.modifier in (None, "none") else str(self.modifier).casefold()

    @property
    def grades(self) -> list[str]:
        return [word for word, applies in (("advanced", self.advanced), ("area", self.area)) if applies]

    @property
    def bay_type(self) -> str:
        return self.type.casefold() or "cargo"

    def bay_mass(self, *, capacity_is_mass: bool) -> int:
        if self.ratio is not None:
            return ceil(self.capacity * Fraction(self.ratio).limit_denominator(100))
        return self.capacity if capacity_is_mass else ceil(self.capacity * MASS_PER_CAPACITY[self.bay_type])


def read_entry(raw: dict[str, Any]) -> Entry:
    """A name that the builder does not have is refused if it looks like a slip, and otherwise kept."""
    refuse_slips("key", raw, (*Entry.__struct_encode_fields__, *_UNUSED_KEYS))
    entry = convert(raw, Entry)
    refuse_slips("system", [entry.name], _NAMES.values())
    entry.name = _NAMES.get(fold(entry.name), entry.name)
    if entry.name == "bay" and entry.bay_type not in MASS_PER_CAPACITY:
        raise InputError(unknown_name("type of bay", entry.type, MASS_PER_CAPACITY))
    return entry


def fleet_book_fitting(entry: Entry, *, capacity_is_mass: bool) -> Fitting | None:
    """The entry as a Fleet Book system, if it is one."""
    system_type = _system_type(entry)
    if system_type is None or entry.is_rack:
        return None
    system = SYSTEMS[system_type]
    arcs = entry.arcs if system.arc_counts else ()
    if arcs and len(arcs) not in system.arc_counts:
        return None
    capacity = entry.bay_mass(capacity_is_mass=capacity_is_mass) if entry.name == "bay" else entry.capacity
    return Fitting(
        system_type,
        spell_arcs(arcs, SIX_ARCS),
        count=(entry.level or 1) if system_type == "screen" else 1,
        capacity=capacity if system.capacity else 0,
        builder_sized=system_type in BUILDER_SIZED,
    )


def _system_type(entry: Entry) -> str | None:
    parameters: dict[str, object] = dict.fromkeys(entry.grades, True)
    if entry.name in ("beam", "emp", "needle"):
        parameters["class"] = entry.size_class or 1
    if entry.name == "bay":
        parameters["type"] = "boat" if entry.bay_type == "tender" else entry.bay_type
    if entry.variant:
        parameters["modifier"] = entry.variant
    matches = (ours for ours, theirs in _FOUGHT.items() if (theirs.name, theirs.parameters) == (entry.name, parameters))
    return next(matches, None)


def table_only_mount(entry: Entry, section: str, raw: dict[str, Any]) -> Fitting:
    printed = PRINTED_NAMES.get(entry.name) or re.sub(
        r"(?<=[a-z])[A-Z]", lambda hump: f" {hump[0].lower()}", entry.name
    )
    words = [*entry.grades, printed, "rack" if entry.is_rack else "", entry.variant]
    if entry.size_class:
        words.append(f"class {entry.size_class}")
    name = " ".join(word for word in words if word)
    if name in SYSTEMS:
        name += " (builder)"
    return kept_by_name(name, section, raw, spell_arcs(entry.arcs, SIX_ARCS))


def kept_by_name(name: str, key: str, value: object, arcs: str = "") -> Fitting:
    """A table-only fitting that remembers what stood under `key` in the builder's ship."""
    return Fitting(name, arcs, table_only=True, builder_entry=json.dumps({key: value}))
