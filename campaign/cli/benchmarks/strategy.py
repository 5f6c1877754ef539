"""The strategic turn less its battles, with no database: how it scales with the map and with a campaign's age."""

import time
import tracemalloc
from collections.abc import Iterator
from math import isqrt
from statistics import median

import msgspec

from campaign.cli.benchmarks import Figure, scaled
from campaign.strategy import turn
from campaign.strategy.orders import BuildTroops, Land, Move, Order
from campaign.strategy.settings import CampaignRules
from campaign.strategy.setup import building
from campaign.strategy.state.engagements import OpenBattle, SpaceBattle
from campaign.strategy.state.starmap import Planet, StarMap, System, Zone
from campaign.strategy.view import faction_view
from campaign.strategy.world import World, decode_world, encode_world
from groundbridge.result import GroundResult
from spacebattle.catalogue import starter_designs
from spacebattle.results.result import BattleResult
from tabletop.dice import Dice

FACTIONS = 16
SYSTEMS = 200
SHIPS_PER_SYSTEM = 5
_FLEET = ("Victory Star Destroyer", "Strike Cruiser", "Lancer Frigate", "Patrol Corvette", "Assault Transport")
_SQUAD = "Army squad"
_TURNS_TIMED = 5


def measure(effort: float) -> Iterator[Figure]:
    systems = max(FACTIONS * 2, scaled(SYSTEMS, effort))
    size = f"{FACTIONS} factions, {systems:,} systems, {systems * SHIPS_PER_SYSTEM:,} ships"
    (world, seconds), (large, large_seconds) = _play_by_turns(crowded_world(systems), crowded_world(systems * 10))
    yield Figure(
        name=f"A turn at {size}",
        value=median(seconds),
        unit="s",
        at_most=1,
        method="Every fleet has a new order. Includes reading and writing the world's JSON at each step; battles are "
        f"given ready-made results. Processor time, the median of {_TURNS_TIMED} turns.",
    )
    yield from _view_figures(world)
    yield Figure(
        name="The same at ten times the size", value=median(large_seconds) / median(seconds), unit="x", at_most=12
    )
    yield Figure(
        name="Its peak memory", value=_peak_megabytes(large), unit="MB", at_most=1000, method="By tracemalloc."
    )
    last = max(12, scaled(100, effort))
    young, _ = _play(crowded_world(systems), 2, buying=False)
    old, _ = _play(young, last - 5, buying=False)
    (_, early), (_, late) = _play_by_turns(young, old, buying=False)
    yield Figure(
        name=f"Turn {last} against turn 5",
        value=median(late) / median(early),
        unit="x",
        at_most=1.5,
        method="Nothing is bought or lost. Each is the median of the five turns around it, timed alternately.",
    )


def crowded_world(systems: int) -> World:
    """A hex lattice shared out in bands, with a garrison in every zone and a loaded fleet in every system."""
    world = building.new_world(_lattice(systems), CampaignRules(turn_limit=0, capitals_win=False, invasion_limit=0))
    designs = starter_designs("empire")
    for number in range(FACTIONS):
        band = world.starmap.systems[number * systems // FACTIONS : (number + 1) * systems // FACTIONS]
        faction = building.add_faction(
            world,
            f"Faction {number}",
            capital=band[0].id,
            treasury=10_000_000,
            ship_designs=designs.ships,
            squadron_designs=designs.squadrons,
        )
        for system in band:
            for garrison in building.claim(world, faction.id, system.id):
                building.add_troops(world, garrison.zone, _SQUAD)
            fleet = building.add_fleet(world, faction.id, system.id, f"{system.name} fleet", _FLEET)
            building.add_squadron(world, fleet.ships[0], "TIE Fighter")
            building.add_troops(world, fleet.ships[-1], _SQUAD, 4)
    return building.finish(world)


def _lattice(count: int) -> StarMap:
    width, systems, lanes = isqrt(count), [], []
    for index in range(count):
        row, column = divmod(index, width)
        zones = tuple(Zone(id=f"s{index}-{name}", name=name) for name in ("north", "middle", "south"))
        planet = Planet(name=f"S{index}", income=30, zones=zones)
        systems.append(System(id=f"s{index}", name=f"S{index}", q=column, r=row, planet=planet))
        lanes += [(f"s{index - 1}", f"s{index}")] if column else []
        lanes += [(f"s{index - width}", f"s{index}")] if row else []
    return StarMap(systems=tuple(systems), lanes=tuple(lanes))


def _orders(world: World, *, buying: bool) -> dict[str, list[Order]]:
    dice = Dice(world.turn)
    orders: dict[str, list[Order]] = {faction: [] for faction in world.factions}
    for _, fleet in sorted(world.fleets.items()):
        target = world.starmap.system(dice.pick(sorted(world.starmap.within(fleet.system, 2).keys() - {fleet.system})))
        orders[fleet.faction].append(Move(fleet=fleet.id, to=target.id))
        zone = dice.pick(target.zones).id
        if fleet.troops and world.holder(zone) != fleet.faction and dice.roll() > 4:
            orders[fleet.faction].append(Land(fleet=fleet.id, zone=zone))
    for zone, garrison in sorted(world.garrisons.items()) if buying else ():
        if dice.roll(12) == 1:
            orders[garrison.faction].append(BuildTroops(zone=zone, type=_SQUAD))
    return orders


def _bloodless(battle: OpenBattle) -> turn.Result:
    if isinstance(battle, SpaceBattle):
        return BattleResult(winner=battle.setup.sides[0].name)
    return GroundResult(winner="defender")


def _turn(stored: bytes, orders: dict[str, list[Order]], seed: str) -> bytes:
    world, _ = turn.resolve_orders(decode_world(stored), orders, seed, fight=lambda setup, _: BattleResult(winner=None))
    while battles := turn.open_battles(world):
        world, _ = turn.apply_results(decode_world(encode_world(world)), {one.key: _bloodless(one) for one in battles})
    return encode_world(turn.close_turn(decode_world(encode_world(world)), seed)[0])


def _play(world: World, turns: int, *, buying: bool = True) -> tuple[World, list[float]]:
    seconds = []
    for _ in range(turns):
        stored, orders = encode_world(world), _orders(world, buying=buying)
        started = time.process_time()
        stored = _turn(stored, orders, f"seed {world.turn}")
        seconds.append(time.process_time() - started)
        world = decode_world(stored)
    return world, seconds


def _play_by_turns(*worlds: World, buying: bool = True) -> list[tuple[World, list[float]]]:
    """Time a turn of each world in rotation, so that a drift in the machine's speed tells on all alike."""
    played: list[tuple[World, list[float]]] = [(world, []) for world in worlds]
    for _ in range(_TURNS_TIMED):
        for index, (world, seconds) in enumerate(played):
            later, taken = _play(world, 1, buying=buying)
            played[index] = (later, seconds + taken)
    return played


def _view_figures(world: World) -> Iterator[Figure]:
    started = time.process_time()
    views = [faction_view(world, faction) for faction in world.factions]
    yield Figure(name="Building one faction's view", value=(time.process_time() - started) * 1000 / FACTIONS, unit="ms")
    sizes = (len(msgspec.json.encode(view)) / 1000 for view in views)
    yield Figure(name="The size of its JSON, with the map", value=median(sizes), unit="kB")


def _peak_megabytes(world: World) -> float:
    tracemalloc.start()
    _play(world, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
