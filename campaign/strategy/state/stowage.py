"""Fitting whole units into ships and zones (X5, C1)."""

from collections.abc import Iterable, Sequence

from campaign.strategy.settings import CampaignRules
from campaign.strategy.state import figures
from campaign.strategy.state.forces import Garrison, Holdings, Ship
from groundbridge.troops.units import Unit, total_sgp


def stow(
    units: Sequence[Unit], ships: Sequence[Ship], rules: CampaignRules
) -> tuple[list[tuple[Ship, Unit]], list[Unit]]:
    """Plan a berth for each unit, and list those that get none.

    The bulkiest choose first, each the ship with the most room. Berths come back in the order of `units`, which
    becomes the manifest's.
    """
    room = [figures.free_spaces(ship, rules) for ship in ships]
    chosen: dict[str, Ship] = {}
    for unit in sorted(units, key=lambda unit: -unit.spaces) if ships else ():
        roomiest = room.index(max(room))
        if unit.spaces <= room[roomiest]:
            room[roomiest] -= unit.spaces
            chosen[unit.id] = ships[roomiest]
    tag_places = [(chosen[unit.id], unit) for unit in units if unit.id in chosen]
    return tag_places, [unit for unit in units if unit.id not in chosen]


def garrison_room(holdings: Holdings, garrison: Garrison, rules: CampaignRules) -> int:
    """The SGP that a zone can still take. Troops being raised there have their room already."""
    builds = (one for one in holdings.builds.values() if (one.zone, one.faction) == (garrison.zone, garrison.faction))
    return max(0, rules.garrison_limit - total_sgp(garrison.troops) - sum(total_sgp(one.troops) for one in builds))


def embark(tag_places: Iterable[tuple[Ship, Unit]]) -> None:
    for ship, unit in tag_places:
        ship.troops.append(unit)


def remove_units(carriers: Iterable[Garrison | Ship], units: Iterable[Unit]) -> None:
    leaving = {unit.id for unit in units}
    for carrier in carriers:
        carrier.troops = [unit for unit in carrier.troops if unit.id not in leaving]
