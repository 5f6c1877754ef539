"""Whole campaigns between bots, with no site and no database."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from campaign.strategy.balance.quick_space import quick_space_result
from campaign.strategy.bots import orders_for
from campaign.strategy.bots.styles import STYLES, Style
from campaign.strategy.edits import AdoptShipDesign, AdoptSquadronDesign, apply_edit
from campaign.strategy.events import Event, GroundBattleFought, SpaceBattleFought
from campaign.strategy.orders import Order
from campaign.strategy.presets import CampaignPlan, found_world
from campaign.strategy.presets.planning import with_generated_map
from campaign.strategy.state.engagements import OpenBattle, SpaceBattle
from campaign.strategy.state.streams import turn_seed
from campaign.strategy.turn import Result, apply_results, close_turn, fight_by_engine, open_battles, resolve_orders
from campaign.strategy.unplayed import roll_ground_battle
from campaign.strategy.view import bare_view, faction_view
from campaign.strategy.world import World
from spacebattle.forecast import MAX_WORKERS
from spacebattle.results.result import BattleResult
from spacebattle.setup import BattleSetup
from spacebattle.ships.designs import ShipDesign
from tabletop.errors import InputError

MOST_RUNS = 10_000
TURNS_WITHOUT_A_LIMIT = 30
"""A campaign with no turn limit is judged after this many."""
LARGEST_ENGINE_BATTLE = 200
"""Of ships and squadrons. A larger battle could keep a worker from its other jobs, and gets the quick stand-in."""


class Trial(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What is to be played many times."""

    plan: CampaignPlan
    seed: int
    new_maps: bool = False
    """Each run draws a map of its own, the size of the plan's."""
    style: str | None = None
    """It takes each seat in turn, and standard bots take the rest."""
    quick: bool = False
    """A rough stand-in settles every space battle, in place of the engine."""

    @property
    def turn_limit(self) -> int:
        return self.plan.rules.turn_limit or TURNS_WITHOUT_A_LIMIT

    def styled_seat(self, run: int) -> int | None:
        return run % len(self.plan.factions) if self.style else None


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What is kept of one run. A seat is a faction's place in the plan, and the tuples have an entry for each turn."""

    run: int
    leaders: tuple[int | None, ...] = ()
    """The seat with the highest public score, if only one has it."""
    space_battles: tuple[int, ...] = ()
    ground_battles: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    ending: str = ""
    """Empty until the campaign is over."""


class Run(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A campaign between two turns."""

    world: World
    seats: tuple[str, ...]
    """The factions' ids."""
    record: Record


def play_runs(trial: Trial, runs: int, workers: int = 1) -> Iterator[Record]:
    """The records of runs 0, 1, 2 and so on."""
    if not 1 <= runs <= MOST_RUNS:
        raise InputError(f"must be from 1 to {MOST_RUNS:,}, not {runs:,}", place="runs")
    if not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"must be from 1 to {MAX_WORKERS}, not {workers}", place="workers")
    if workers == 1:
        yield from map(partial(play_run, trial), range(runs))
        return
    pool = ProcessPoolExecutor(min(workers, runs))
    try:
        yield from pool.map(partial(play_run, trial), range(runs))
    finally:
        pool.shutdown(cancel_futures=True)


def play_run(trial: Trial, number: int) -> Record:
    run = begin_run(trial, number)
    while not run.record.ending:
        run, _ = play_turn(trial, run)
    return run.record


def begin_run(trial: Trial, number: int) -> Run:
    plan = replace(trial.plan, rules=replace(trial.plan.rules, turn_limit=trial.turn_limit))
    if trial.new_maps:
        plan = with_generated_map(plan, len(plan.starmap.systems), f"{trial.seed}/{number}")
    world = found_world(plan, f"balance salt {trial.seed}/{number}")
    by_capital = {faction.capital: key for key, faction in world.factions.items()}
    return Run(world=world, seats=tuple(by_capital[capital] for capital in plan.capitals), record=Record(run=number))


def play_turn(trial: Trial, run: Run) -> tuple[Run, list[Event]]:
    """The engine fights in space, and the quick result settles the ground."""
    world, record = run.world, run.record
    orders: dict[str, list[Order]] = {}
    for seat, faction in enumerate(run.seats):
        if world.factions[faction].eliminated:
            continue
        if trial.style and seat == trial.styled_seat(record.run):
            world = _adopt_designs(world, faction, STYLES[trial.style])
            orders[faction] = STYLES[trial.style].orders(faction_view(world, faction))
        else:
            orders[faction] = orders_for(faction_view(world, faction))
    seed = turn_seed(f"balance dice {trial.seed}/{record.run}", world.turn)
    world, events = resolve_orders(world, orders, seed, fight=partial(_fight, trial))
    while battles := open_battles(world):
        world, news = apply_results(world, {battle.key: _settle(trial, battle) for battle in battles})
        events += news
    world, news = close_turn(world, seed)
    events += news
    return replace(run, world=world, record=_recorded(record, world, run.seats, events)), events


def _adopt_designs(world: World, faction: str, style: Style) -> World:
    for design in style.designs(bare_view(world, faction)):
        own = world.factions[faction]
        if design not in (own.ship_designs.get(design.name), own.squadron_designs.get(design.name)):
            with suppress(InputError):
                if isinstance(design, ShipDesign):
                    world, _ = apply_edit(world, AdoptShipDesign(faction=faction, design=design))
                else:
                    world, _ = apply_edit(world, AdoptSquadronDesign(faction=faction, design=design))
    return world


def _fight(trial: Trial, setup: BattleSetup, seed: str) -> BattleResult:
    is_huge = sum(len(side.ships) + len(side.squadrons) for side in setup.sides) > LARGEST_ENGINE_BATTLE
    return (quick_space_result if trial.quick or is_huge else fight_by_engine)(setup, seed)


def _settle(trial: Trial, battle: OpenBattle) -> Result:
    if isinstance(battle, SpaceBattle):
        return (quick_space_result if battle.table_only else partial(_fight, trial))(battle.setup, battle.seed)
    return roll_ground_battle(battle)


def _recorded(record: Record, world: World, seats: tuple[str, ...], events: list[Event]) -> Record:
    scores = [world.factions[faction].score for faction in seats]
    leader = scores.index(max(scores)) if scores.count(max(scores)) == 1 else None
    space = {event.key for event in events if isinstance(event, SpaceBattleFought)}
    ground = {event.key for event in events if isinstance(event, GroundBattleFought)}
    winners = world.outcome.winners if world.outcome else ()
    return Record(
        run=record.run,
        leaders=(*record.leaders, leader),
        space_battles=(*record.space_battles, len(space)),
        ground_battles=(*record.ground_battles, len(ground)),
        winners=tuple(seat for seat, faction in enumerate(seats) if faction in winners),
        ending=world.outcome.reason if world.outcome else "",
    )
