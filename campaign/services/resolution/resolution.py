"""The jobs that move a turn on: resolve its orders, fight its engine battles, close it."""

from collections.abc import Mapping

from campaign.models.battles import Battle
from campaign.models.campaigns import Campaign, Mode
from campaign.models.history import Snapshot
from campaign.services import snapshots
from campaign.services.battles import battles, replays
from campaign.services.errors import StaleError
from campaign.services.jobs import JobRun, job_kind
from campaign.services.online import campaign_games
from campaign.services.play import commitments, orders, turns
from campaign.strategy import bots
from campaign.strategy.balance.quick_space import quick_space_result
from campaign.strategy.events import Event, OverrunRecord
from campaign.strategy.orders import Order
from campaign.strategy.state.engagements import OpenBattle, ZoneBattle
from campaign.strategy.turn import can_close, close_turn, fight_by_engine, resolve_orders
from campaign.strategy.unplayed import concede_ground_battle, concede_space_battle, roll_ground_battle
from campaign.strategy.view import faction_view
from campaign.strategy.world import World
from spacebattle.results.result import BattleResult
from spacebattle.setup import BattleSetup


@job_kind("resolve-orders")
def _resolve_orders(run: JobRun) -> None:
    campaign = _campaign_of(run, Campaign.Phase.RESOLVING)
    seed = commitments.current_seed(campaign)
    played_by_bots: dict[str, list[Order]] = {}
    overruns: dict[str, replays.Recording] = {}

    def fight(setup: BattleSetup, dice: str) -> BattleResult:
        result, overruns[dice] = replays.fight_and_record(setup, dice)
        return result

    def step(world: World) -> tuple[World, list[Event]]:
        _require_phase(run, world, "orders")
        written = orders.orders_by_faction(campaign)  # An edit may have cancelled some, and moved the head.
        played_by_bots.clear()
        played_by_bots.update(bot_orders(campaign, world, written))
        return resolve_orders(world, orders_in_play(world, written | played_by_bots), seed, fight=fight)

    with snapshots.changing(campaign, step, run.finishing()) as entry:
        for faction, given in played_by_bots.items():
            orders.record_orders(campaign, faction, given)
        snapshots.append(campaign, entry, Snapshot.Kind.ORDERS)
        for event in entry.events:
            if isinstance(event, OverrunRecord):
                overrun = battles.file_overrun(campaign, entry.world, event.battle, event.result)
                replays.store(overrun, overruns[event.battle.seed])
        campaign.phase = Campaign.Phase.BATTLES
        campaign.save(update_fields=["phase"])
        battles.match_battles(campaign, entry.world)
        turns.close_turn_if_due(campaign)


@job_kind("engine-battle")
def _fight_battle(run: JobRun) -> None:
    battle = battles.require_unsettled(Battle.objects.select_related("campaign").get(id=run.payload["battle"]))
    frozen, conceding = battles.frozen_battle(battle), battles.conceding_side(battle)
    if isinstance(frozen, ZoneBattle) or frozen.table_only or conceding is not None:
        battles.settle(battle, unplayed_result(frozen, conceding), Mode.ENGINE, within=run.finishing())
        return
    result, recording = replays.fight_and_record(frozen.setup, frozen.seed)
    battles.settle(battle, result, Mode.ENGINE, within=run.finishing(), also=lambda: replays.store(battle, recording))


@job_kind("close-turn")
def _close_turn(run: JobRun) -> None:
    campaign = _campaign_of(run, Campaign.Phase.BATTLES)
    seed = commitments.current_seed(campaign)

    def step(world: World) -> tuple[World, list[Event]]:
        _require_phase(run, world, "battles")
        if not can_close(world):
            raise StaleError("A battle has opened since.")
        return close_turn(world, seed)

    with snapshots.changing(campaign, step, run.finishing(), with_views=True) as entry:
        if not turns.is_due_to_close(campaign, forced=run.payload["forced"]):
            raise StaleError("A battle has opened since.")
        snapshots.append(campaign, entry, Snapshot.Kind.TURN)
        battles.match_battles(campaign, entry.world)
        turns.open_orders(campaign, entry.world)


def restart_work(campaign: Campaign) -> None:
    """Enqueue whatever the campaign is waiting for, unless it is already enqueued. The caller holds the lock."""
    for battle in campaign.battles.unsettled().filter(mode=Mode.ENGINE).only("id", "campaign"):
        battles.enqueue_engine(campaign, battle)
    campaign_games.restart_games(campaign)
    if campaign.phase == Campaign.Phase.RESOLVING:
        turns.enqueue_resolution(campaign)
    turns.close_turn_if_due(campaign)


def bot_orders(campaign: Campaign, world: World, written: Mapping[str, list[Order]]) -> dict[str, list[Order]]:
    """Each bot plays from its faction's view alone. Orders that a person left for that faction stand instead."""
    seats = turns.commanders(campaign)
    idle = [faction for faction in sorted(world.factions) if seats.get(faction) == "bot" and faction not in written]
    return {faction: bots.orders_for(faction_view(world, faction)) for faction in idle}


def orders_in_play(world: World, given: Mapping[str, list[Order]]) -> dict[str, list[Order]]:
    """Without the orders of any faction that the referee has since removed."""
    return {faction: given[faction] for faction in sorted(given) if faction in world.factions}


def unplayed_result(frozen: OpenBattle, conceding: int | None = None) -> battles.Result:
    """The site's own result, with no replay. A rough exchange of fire settles ships that the engine cannot fight."""
    if isinstance(frozen, ZoneBattle):
        return roll_ground_battle(frozen) if conceding is None else concede_ground_battle(frozen, conceding)
    fought = (quick_space_result if frozen.table_only else fight_by_engine)(frozen.setup, frozen.seed)
    return fought if conceding is None else concede_space_battle(frozen, conceding, fought)


def _campaign_of(run: JobRun, phase: Campaign.Phase) -> Campaign:
    campaign = Campaign.objects.get(pk=run.job.campaign_id or 0)
    if (campaign.timeline_id, campaign.turn, campaign.phase) != (run.job.timeline_id, run.payload["turn"], phase):
        raise StaleError("The turn has moved on.")
    return campaign


def _require_phase(run: JobRun, world: World, phase: str) -> None:
    if (world.turn, world.phase) != (run.payload["turn"], phase):
        raise StaleError("The turn has moved on.")
