"""Everything that an edit can be about, as a select's choices, named so that a referee can tell them apart."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from campaign.strategy.state.forces import Fleet, Garrison, Squadron
from campaign.strategy.view import FactionView
from groundbridge.troops.units import Unit

Choice = tuple[str, str]
Grouped = list[tuple[str, list[Choice]]]
_Row = tuple[str, str, str]
"""A group's heading, a value and its label."""


def factions(view: FactionView) -> list[Choice]:
    return [(faction.id, faction.name) for faction in view.factions.values()]


def systems(view: FactionView) -> list[Choice]:
    return sorted(((system.id, system.name) for system in view.starmap.systems), key=lambda choice: choice[1])


def free_worlds(view: FactionView) -> list[Choice]:
    worlds = (system for system in view.starmap.systems if system.zones)
    return [(world.id, world.name) for world in worlds if not any(view.holder(zone.id) for zone in world.zones)]


def engagements(view: FactionView) -> list[Choice]:
    return [(system, view.starmap.system(system).name) for system in view.engagements]


def zones(view: FactionView) -> Grouped:
    return _grouped((_owner(view, view.holder(zone)), zone, _zone_name(view, zone)) for zone in view.starmap.zones)


def held_zones(view: FactionView) -> Grouped:
    return _grouped(_garrisons(view))


def fleets(view: FactionView) -> Grouped:
    return _grouped(_fleets(view))


def hulls(view: FactionView) -> Grouped:
    return _grouped(_hulls(view))


def hulls_with_a_free_bay(view: FactionView) -> Grouped:
    return _grouped(row for row in _hulls(view) if view.ship_figures[row[1]].bays_free > 0)


def troop_places(view: FactionView) -> Grouped:
    roomy = (row for row in _hulls(view) if view.ship_figures[row[1]].spaces_free > 0)
    return _grouped([*_garrisons(view), *roomy])


def squadrons(view: FactionView) -> Grouped:
    return _grouped(_squadrons(view))


def units(view: FactionView) -> Grouped:
    return _grouped(_units(view))


def prisoners(view: FactionView) -> Grouped:
    return _grouped(
        (_owner(view, prisoner.faction), prisoner.id, f"{prisoner.name}, held by {_owner(view, prisoner.captor)}")
        for prisoner in view.prisoners.values()
        if not prisoner.freed
    )


def removables(view: FactionView) -> Grouped:
    builds = [(_owner(view, build.faction), build.id, build.name) for build in view.builds.values()]
    kinds: dict[str, Iterable[_Row]] = {
        "fleets": _fleets(view),
        "ships and bases": _hulls(view),
        "squadrons": _squadrons(view),
        "troops": _units(view),
        "being built": builds,
    }
    return _grouped((f"{owner}: {kind}", key, label) for kind, rows in kinds.items() for owner, key, label in rows)


def label_of(value: str, choices: Grouped | list[Choice]) -> str | None:
    for key, label in choices:
        options = label if isinstance(label, list) else [(key, label)]
        if found := dict(options).get(value):
            return found
    return None


def all_squadrons(view: FactionView) -> Iterator[tuple[str, Squadron, str]]:
    """Each with its faction's id and its whereabouts."""
    for place, hull in view.hulls():
        yield from ((place.faction, squadron, f"aboard {hull.name}") for squadron in hull.squadrons)
    yield from ((strike.faction, strike.squadron, "away on a strike") for strike in view.strikes.values())


def all_units(view: FactionView) -> Iterator[tuple[str, Unit, str]]:
    """Each with its faction's id and its whereabouts."""
    for place, hull in view.hulls():
        yield from ((place.faction, unit, f"aboard {hull.name}") for unit in hull.troops)
    for garrison in view.garrisons.values():
        yield from ((garrison.faction, unit, f"in {_zone_name(view, garrison.zone)}") for unit in garrison.troops)


def _fleets(view: FactionView) -> Iterator[_Row]:
    return ((_owner(view, fleet.faction), fleet.id, _place_name(view, fleet)) for fleet in view.fleets.values())


def _garrisons(view: FactionView) -> Iterator[_Row]:
    return ((_owner(view, held.faction), held.zone, _place_name(view, held)) for held in view.garrisons.values())


def _hulls(view: FactionView) -> Iterator[_Row]:
    for place, hull in view.hulls():
        yield _owner(view, place.faction), hull.id, f"{hull.name} ({hull.design.name}), {_place_name(view, place)}"


def _squadrons(view: FactionView) -> Iterator[_Row]:
    for faction, squadron, where in all_squadrons(view):
        yield _owner(view, faction), squadron.id, f"{squadron.name} ({squadron.design.name}), {where}"


def _units(view: FactionView) -> Iterator[_Row]:
    return ((_owner(view, faction), unit.id, f"{unit.name}, {where}") for faction, unit, where in all_units(view))


def _place_name(view: FactionView, place: Fleet | Garrison) -> str:
    if isinstance(place, Fleet):
        return f"{place.name} at {view.starmap.system(place.system).name}"
    return _zone_name(view, place.zone)


def _zone_name(view: FactionView, zone: str) -> str:
    return f"{view.starmap.system_of(zone).name}: {view.starmap.zones[zone].name}"


def _owner(view: FactionView, faction: str | None) -> str:
    return view.factions[faction].name if faction else "Nobody"


def _grouped(rows: Iterable[_Row]) -> Grouped:
    ordered = sorted(rows, key=lambda row: (row[0], row[2]))
    return [(group, [row[1:] for row in members]) for group, members in groupby(ordered, key=lambda row: row[0])]
