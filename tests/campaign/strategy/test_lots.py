"""Renaming or reordering factions changes no odds (C17).

Each contest is between equals, so only the dice may decide it. A name can reach the outcome only by the lot that it
draws: whatever two factions are called, and whichever joined first, the same lot gets the same result.
"""

from random import Random
from string import ascii_lowercase

import pytest
from msgspec.structs import replace

from campaign.strategy.events import BattleOpened, Bombarded, Overrun
from campaign.strategy.orders import Bombard, GroundAttack, Land, Move
from campaign.strategy.setup import building
from campaign.strategy.state.lots import by_lot
from campaign.strategy.state.starmap import StarMap
from tests.campaign.strategy.game import SQUAD, Game


def _first(game, kind):
    return next(event for event in game.events if isinstance(event, kind))


def _side_of_the_table(game, pair):
    for faction in pair:
        game.fleet(faction, "cedar", "Cruiser")
    game.resolve()
    return game.battle.sides[0][0]


def _lead_of_allies(game, pair):
    building.ally(game.world, *pair)
    for faction in (*pair, "red"):
        game.fleet(faction, "cedar", "Cruiser")
    game.resolve()
    return next(side[0] for side in game.battle.sides if len(side) == 2)


def _landing(game, pair):
    building.ally(game.world, *pair)
    fleets = [game.fleet(faction, "cedar", "Transport", troops=[SQUAD]) for faction in pair]
    game.resolve(**{fleet.faction: [Land(fleet=fleet.id, zone="cedar-north")] for fleet in fleets})
    return game.world.holder("cedar-north")


def _march(game, pair):
    """Both meet in an empty zone, and the first there defends it."""
    cedar = game.world.starmap.system("cedar")
    zones = (*cedar.zones, replace(cedar.zones[0], id="cedar-east", name="East"))
    wider = replace(cedar, planet=replace(cedar.planet, zones=zones))
    systems = tuple(wider if one is cedar else one for one in game.world.starmap.systems)
    game.world.starmap = StarMap(systems=systems, lanes=game.world.starmap.lanes)
    held = [game.garrison(faction, zone.id, SQUAD) for faction, zone in zip(pair, cedar.zones, strict=True)]
    game.resolve(**{one.faction: [GroundAttack(origin=one.zone, zone="cedar-east")] for one in held})
    return _first(game, BattleOpened).sides[1][0]


def _bombardment(game, pair):
    building.ally(game.world, *pair)
    game.base("red", "cedar-north")
    fleets = [game.fleet(faction, "cedar", "Victory") for faction in pair]
    game.resolve(**{fleet.faction: [Bombard(fleet=fleet.id, zones=("cedar-north",))] for fleet in fleets})
    return _first(game, Bombarded).attacker


def _overrun(game, pair):
    building.ally(game.world, *pair)
    game.fleet("red", "cedar", "Corvette", stance="withdraw")
    fleets = [game.fleet(faction, "birch", "Victory", "Victory") for faction in pair]
    game.resolve(**{fleet.faction: [Move(fleet=fleet.id, to="dune")] for fleet in fleets})
    return _first(game, Overrun).sides[0][0]


def _refuge(game, pair):
    """Both run from Red, back to the same system."""
    fleets = []
    for faction, system in zip(pair, ("alder", "cedar"), strict=True):
        game.fleet("red", system, "Cruiser", stance="stand-off")
        fleets.append(game.fleet(faction, system, "Cruiser", stance="withdraw"))
        fleets[-1].came_from = "birch"
    game.play()
    return next(fleet.faction for fleet in fleets if game.now(fleet).system == "birch")


def _names(chance):
    return ["".join(chance.choices(ascii_lowercase, k=8)) for _ in range(2)]


@pytest.mark.parametrize(
    "contest", [_side_of_the_table, _lead_of_allies, _landing, _march, _bombardment, _overrun, _refuge]
)
def test_c17_a_contest_between_equals_goes_by_lot_whatever_their_names_and_order(contest):
    chance = Random(contest.__name__)
    for seed in range(10):
        game, pair = Game(seed=str(seed)), _names(chance)
        for name in pair:
            game.join(name)
        assert contest(game, pair) == by_lot(f"{seed} 1", pair)[0]


def test_c17_lots_favour_no_name():
    chance = Random(0)
    for pair in (["a", "z"], _names(chance), _names(chance)):
        assert 450 < sum(by_lot(str(seed), pair)[0] == pair[0] for seed in range(1000)) < 550
