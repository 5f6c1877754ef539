"""Writing Fleet Book designs as the builder's JSON."""

import json
from collections.abc import Sequence
from math import ceil, floor
from typing import Any

import msgspec

from spacebattle.construction import price_as_published, system_label
from spacebattle.construction.arcs import SIX_ARCS, arc_run, parse_arcs
from spacebattle.construction.plans import troop_mass
from spacebattle.editions.fleetbook.builder.vocabulary import (
    BUILDER_SIZED,
    COUNTERPARTS,
    FIGHTER_MODS,
    FIGHTER_TYPES,
    MASS_PER_CAPACITY,
    MOUNT_LISTS,
    OUR_KEY,
    Counterpart,
)
from spacebattle.editions.fleetbook.construction import SYSTEMS
from spacebattle.ruleset import Ruleset
from spacebattle.ships.designs import Fitting, ShipDesign, SquadronDesign
from tabletop.errors import InputError

_FLEET_BOOK = Ruleset(edition="fleetbook")
_Json = dict[str, Any]


def export_ship(design: ShipDesign) -> bytes:
    return json.dumps(_ship(design, ""), indent=2).encode()


def export_fleet(name: str, designs: Sequence[ShipDesign]) -> bytes:
    return json.dumps({"name": name, "ships": [_ship(design, name) for design in designs]}, indent=2).encode()


def export_notes(design: ShipDesign) -> list[str]:
    """What the builder will not show of this design. It is still in the file, and comes back on import."""
    unseen = [system_label(fitting.type) for fitting in design.systems if _is_ours_alone(fitting)]
    if design.hull in ("amphibious", "base"):
        unseen.append(f"its {design.hull} hull")
    unseen += [f"the options of {squadron.name}" for squadron in design.carries if not _builder_can_say(squadron)]
    return [f"{design.name}: the builder has no place for {', '.join(dict.fromkeys(unseen))}."] if unseen else []


def _is_ours_alone(fitting: Fitting) -> bool:
    if fitting.table_only:
        return not _remembered(fitting)
    return not _counterpart(fitting) and fitting.type != "tug"


def _counterpart(fitting: Fitting) -> Counterpart | None:
    return (BUILDER_SIZED if fitting.builder_sized else COUNTERPARTS).get(fitting.type)


def _builder_can_say(squadron: SquadronDesign) -> bool:
    """A builder's group has one type and any mods."""
    types = set(squadron.options) - set(FIGHTER_MODS.values())
    return len(types) <= 1 and types <= set(FIGHTER_TYPES)


def _ship(design: ShipDesign, fleet: str) -> _Json:
    price = price_as_published(design, _FLEET_BOOK)
    ship: _Json = {
        "name": design.name,
        "class": design.role,
        "mass": design.mass,
        "points": price.points,
        "orientation": "alpha",
        "hull": {"points": price.hull_boxes, "rows": 4, "stealth": "0", "streamlining": design.streamlining},
        "armour": [[design.armour, 0]] if design.armour else [],
        "systems": _drives(design),
        "ordnance": [],
        "weapons": [],
        "fighters": [],
    }
    if design.notes:
        ship["notes"] = design.notes
    if design.hull == "merchant":
        ship["civilian"] = True
    for fitting in design.systems:
        for _ in range(fitting.count):
            _add_fitting(ship, fitting, design)
    if troops := ceil(troop_mass(design)):
        ship["systems"].append({"name": "bay", "id": "troops", **_bay("troop", troops)})
    _add_fighters(ship, design)
    if ours := _ours(design, fleet):
        ship[OUR_KEY] = ours
    return ship


def _drives(design: ShipDesign) -> list[_Json]:
    drives: list[_Json] = [{"name": "drive", "id": "drive", "thrust": design.thrust, "advanced": False}]
    if design.has_ftl:
        towed = sum(fitting.capacity * fitting.count for fitting in design.systems if fitting.type == "tug")
        drives.append({"name": "ftl", "id": "ftl", "advanced": False, **({"transferMass": towed} if towed else {})})
    return drives


def _add_fitting(ship: _Json, fitting: Fitting, design: ShipDesign) -> None:
    if fitting.table_only:
        for key, value in _remembered(fitting).items():
            _restore(ship, key, value)
    elif counterpart := _counterpart(fitting):
        entries = ship[counterpart.section]
        number = 1 + sum(str(entry.get("id")).startswith(f"{counterpart.name}-") for entry in entries)
        entry = {"name": counterpart.name, "id": f"{counterpart.name}-{number}", **counterpart.parameters}
        entries.append(entry | _parameters(fitting, entry, design))


def _parameters(fitting: Fitting, entry: _Json, design: ShipDesign) -> _Json:
    system = SYSTEMS[fitting.type]
    if entry["name"] == "bay":
        return _bay(entry["type"], fitting.capacity)
    if system.capacity:
        return {"capacity": fitting.capacity}
    if not system.arc_counts:
        return {}
    arcs = parse_arcs(fitting.arcs, SIX_ARCS) or system.default_arcs(SIX_ARCS)
    if arcs != arc_run(arcs[0], len(arcs), SIX_ARCS):
        raise InputError(
            f"the builder cannot hold arcs that are not next to each other ({fitting.arcs})", place=design.name
        )
    feed = {"magazine": f"magazine-{fitting.magazine}"} if fitting.type == "salvo-launcher" else {}
    return {"leftArc": arcs[0], "numArcs": len(arcs), **feed}


def _bay(kind: str, mass: int) -> _Json:
    capacity = floor(mass / MASS_PER_CAPACITY[kind])
    if ceil(capacity * MASS_PER_CAPACITY[kind]) == mass:
        return {"type": kind, "capacity": capacity}
    return {"type": kind, "capacity": mass, "ratio": 1}


def _remembered(fitting: Fitting) -> _Json:
    """A design file can be edited by hand, so what it remembers may be anything."""
    try:
        return msgspec.json.decode(fitting.builder_entry, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        return {}


def _restore(ship: _Json, key: str, value: Any) -> None:
    if key in ("armour", "flawed", "orientation"):
        ship[key] = value
    elif not isinstance(value, dict):
        return
    elif key == "hull":
        ship[key] |= value
    elif key in MOUNT_LISTS and value.get("name") in ("drive", "ftl"):
        for entry in ship["systems"]:
            if entry.get("name") == value["name"]:
                entry["advanced"] = True
    elif key in (*MOUNT_LISTS, "fighters", "gunboatSquadrons"):
        ship.setdefault(key, []).append(dict(value))


def _add_fighters(ship: _Json, design: ShipDesign) -> None:
    for squadron in design.carries:
        ship["fighters"].append(
            {
                "name": "fighters",
                "id": f"fighters-{len(ship['fighters']) + 1}",
                "type": next((kind for kind in FIGHTER_TYPES if kind in squadron.options), "standard"),
                "mods": [mod for mod, option in FIGHTER_MODS.items() if option in squadron.options],
                **({"skill": "ace"} if squadron.ace else {}),
            }
        )
    hangars = [entry.get("id") for entry in ship["systems"] if entry.get("name") == "hangar"]
    for group, hangar in zip(ship["fighters"], hangars, strict=False):
        group["hangar"] = hangar


def _ours(design: ShipDesign, fleet: str) -> _Json:
    ours: _Json = {} if design.navy == fleet else {"navy": design.navy}
    if design.hull in ("amphibious", "base"):
        ours["hull"] = design.hull
    if troop_mass(design).denominator != 1:
        ours["troop_mass"] = float(troop_mass(design))
    if systems := [fitting for fitting in design.systems if _is_ours_alone(fitting)]:
        ours["systems"] = msgspec.to_builtins(systems)
    if not all(map(_builder_can_say, design.carries)):
        ours["carries"] = msgspec.to_builtins(design.carries)
    return ours
