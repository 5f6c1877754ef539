"""The map as a faction knows it, where a world's worth is hidden until it is scouted (C23)."""

from collections.abc import Collection

from msgspec.structs import replace

from campaign.strategy.state.starmap import Planet, StarMap, System


def unscouted_worlds(starmap: StarMap, known: Collection[str | None]) -> tuple[str, ...]:
    return tuple(sorted(system.id for system in starmap.systems if system.planet and system.id not in known))


def without_worth(starmap: StarMap, unscouted: Collection[str]) -> StarMap:
    hidden = set(unscouted)
    if not hidden:
        return starmap
    systems = (_from_afar(system) if system.id in hidden else system for system in starmap.systems)
    return StarMap(systems=tuple(systems), lanes=starmap.lanes)


def _from_afar(system: System) -> System:
    """The world is built anew from what is public, so that any other field stays hidden."""
    planet = system.planet
    return replace(system, planet=planet and Planet(name=planet.name, zones=planet.zones, shipyard=planet.shipyard))
