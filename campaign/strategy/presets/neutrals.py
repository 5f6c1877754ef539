"""The neutral fleets that guard unheld worlds as a campaign begins (C24)."""

from msgspec.structs import replace

from campaign.strategy.presets.navies import role_of
from campaign.strategy.settings import CampaignRules
from campaign.strategy.setup import building
from campaign.strategy.state.factions import NEUTRAL, NEUTRAL_NAME
from campaign.strategy.world import World
from spacebattle.catalogue import NAVIES, starter_designs
from spacebattle.construction import record_sheet
from spacebattle.ships.designs import ShipDesign

_CLASSES = {"Cruiser": "Neutral cruiser", "Escort": "Neutral frigate", "Scout": "Neutral picket"}
_MOST_SHIPS = 20


def post_neutral_fleets(world: World) -> None:
    """Each is the largest ships that its points will buy. One too weak to hold an orbit (C19) is left out."""
    if not (points_an_ftp := world.rules.optional.neutral_fleets):
        return
    prices = _prices(world.rules)
    faction = building.add_faction(
        world, NEUTRAL_NAME, id=NEUTRAL, colour="#9aa3ad", emblem="ring", ship_designs=prices
    )
    faction.eliminated = True
    for system in world.starmap.systems:
        if not system.planet or any(world.holder(zone.id) for zone in system.zones):
            continue
        left, ships = points_an_ftp * system.planet.income, []
        for design, price in prices.items():
            count, left = divmod(left, price)
            ships += [design] * count
        if ships and sum(map(prices.__getitem__, ships)) >= world.rules.least_armed_points:
            name = f"{system.name} guard"
            building.add_fleet(world, NEUTRAL, system.id, name, ships[:_MOST_SHIPS], stance="stand-off")


def _prices(rules: CampaignRules) -> dict[ShipDesign, int]:
    """The cheapest starter ship of each class, under a neutral name, the dearest first."""
    starters = [design for navy in NAVIES for design in starter_designs(navy, rules.space.edition).ships]
    prices = {design: record_sheet(design, rules.space).points for design in starters}
    cheapest = {
        name: min((design for design in starters if role_of(design, rules) == role), key=prices.__getitem__)
        for role, name in _CLASSES.items()
    }
    return {replace(design, name=name, navy="", notes=""): prices[design] for name, design in cheapest.items()}
