"""What a fleet has earned, and what is aimed at it, follows its ships when fleets split and merge (C4)."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from campaign.strategy.state import figures
from campaign.strategy.state.forces import Fleet
from campaign.strategy.world import World


def follow_ships(world: World, before: Mapping[str, Fleet]) -> None:
    """`before` is the fleets as they were until the orders. Only where each ship ended up counts, not how."""
    berths = {ship.id: fleet.id for fleet in world.fleets.values() for ship in fleet.ships}
    origins = {ship.id: fleet.id for fleet in before.values() for ship in fleet.ships}
    if all(origins.get(ship) == fleet for ship, fleet in berths.items()):
        return
    heirs = {key: shares[0] for key, fleet in before.items() if (shares := _shares(world, fleet, berths))}
    for fleet in world.fleets.values():
        if sources := [before[key] for key in _shares(world, fleet, origins)]:
            fleet.arrived_turn = min(source.arrived_turn for source in sources)
            fleet.came_from = next((source.came_from for source in sources if source.came_from), None)
            fleet.waited = any(source.waited for source in sources)
        if fleet.pursuing:
            fleet.pursuing = heirs.get(fleet.pursuing, fleet.pursuing)
    _keep_scans(world, {key: heir for key, heir in heirs.items() if key not in world.fleets and heir not in before})


def _shares(world: World, fleet: Fleet, places: Mapping[str, str]) -> list[str]:
    """The fleets where `places` puts these ships, most points first, and of equals the one with the dearest ship."""
    points = {ship.id: figures.ship_points(ship, world.rules) for ship in fleet.ships if ship.id in places}
    shares = Counter[str]()
    for ship in sorted(points, key=lambda ship: (-points[ship], ship)):
        shares[places[ship]] += points[ship]
    return [key for key, _ in shares.most_common()]


def _keep_scans(world: World, reformed: Mapping[str, str]) -> None:
    """Those who watch a fleet take a new name go on knowing it (C14)."""
    for knowledge in world.knowledge.values() if reformed else ():
        for system in knowledge.in_sight:
            sighting = knowledge.sightings[system]
            seen = (replace(fleet, id=reformed.get(fleet.id, fleet.id)) for fleet in sighting.fleets)
            knowledge.sightings[system] = replace(sighting, fleets=tuple({one.id: one for one in seen}.values()))
