"""A trial run of the turn for the referee, with the turn's real dice (C17). It changes nothing.

To amend, change orders or edit the world, and rehearse again. To publish, resolve the turn.
"""

from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

import msgspec
from django.http import Http404
from django.utils import timezone

from campaign.models.campaigns import Campaign, Mode
from campaign.models.history import Rehearsal
from campaign.models.jobs import Job
from campaign.models.packing import pack, unpack
from campaign.services import jobs, snapshots
from campaign.services.access import Access
from campaign.services.announcements import announce
from campaign.services.battles import battles
from campaign.services.errors import StaleError
from campaign.services.locks import locked, require_orders_open
from campaign.services.play import commitments, orders
from campaign.services.resolution import resolution
from campaign.strategy.events import Event, events_for
from campaign.strategy.orders import Order
from campaign.strategy.state.engagements import OpenBattle
from campaign.strategy.turn import apply_results, can_close, close_turn, open_battles, resolve_orders
from campaign.strategy.view import FactionView, faction_view, referee_view
from campaign.strategy.world import World
from groundbridge.quick import resolve_boarding
from spacebattle import fight
from spacebattle.results.result import BattleResult
from spacebattle.setup import BattleSetup


@dataclass(frozen=True)
class Rehearsed:
    """How the turn would go, up to any battle that people must fight."""

    world: World
    events: list[Event]
    run_at: datetime
    is_current: bool
    """Nothing that it was worked out from has changed since."""

    def view_for(self, faction: str | None) -> FactionView:
        if faction is None:
            return referee_view(self.world)
        if faction not in self.world.factions:
            raise Http404
        return faction_view(self.world, faction)

    def events_for(self, faction: str | None) -> list[Event]:
        return self.events if faction is None else events_for(faction, self.events)

    @property
    def open_battles(self) -> list[OpenBattle]:
        return open_battles(self.world)


def rehearse(access: Access, *, turn: int, timeline: int | None = None) -> Job:
    """Start a rehearsal, and tell the players that one was run."""
    access.require_referee()
    access.require_sight()
    campaign = access.campaign
    with locked(campaign):
        require_orders_open(campaign, turn, timeline)
        latest = rehearsal_job(campaign)
        if latest and latest.is_unfinished:
            return latest
        kind = "look" if campaign.blind else "rehearsal"
        announce(campaign, kind, f"{access.user} rehearsed turn {turn}. The dice do not change.", access.user)
        return jobs.enqueue("rehearse", {"turn": turn}, campaign=campaign, turn_bound=True)


def rehearsal_job(campaign: Campaign) -> Job | None:
    """This turn's latest, with its progress or the cause of its failure."""
    ours = campaign.jobs.filter(kind="rehearse", timeline=campaign.timeline_id or 0, payload__turn=campaign.turn)
    return ours.last()


def latest_rehearsal(access: Access) -> Rehearsed | None:
    """None if this turn has not been rehearsed, or no longer takes orders."""
    access.require_referee()
    access.require_sight()
    campaign = access.campaign
    this_turn = {"base__turn": campaign.turn, "base__timeline": campaign.timeline_id}
    row = Rehearsal.objects.filter(campaign=campaign, **this_turn).first()
    if row is None or not campaign.takes_orders:
        return None
    is_current = row.base_id == campaign.head_id and row.orders_digest == _digest(
        campaign, orders.orders_by_faction(campaign)
    )
    return Rehearsed(unpack(row.world, World), unpack(row.events, list[Event]), row.run_at, is_current)


@jobs.job_kind("rehearse", background=True)
def _rehearse(run: jobs.JobRun) -> None:
    campaign = Campaign.objects.get(pk=run.job.campaign_id or 0)
    if not campaign.takes_orders or campaign.turn != run.payload["turn"]:
        raise StaleError("The turn has moved on.")
    world, seed = snapshots.head_world(campaign), commitments.current_seed(campaign)
    written = orders.orders_by_faction(campaign)
    digest = _digest(campaign, written)
    run.progress(10, "Moving the fleets")
    given = resolution.orders_in_play(world, written | resolution.bot_orders(campaign, world, written))
    world, events = resolve_orders(world, given, seed, fight=_fight_in_space)
    run.progress(40, "Fighting any battles")
    bots = battles.bot_factions(campaign)
    while due := [one for one in open_battles(world) if _is_for_engine(campaign, one, bots)]:
        world, news = apply_results(world, {battle.key: resolution.unplayed_result(battle) for battle in due})
        events += news
    has_own_battles = any(battle.turn == world.turn for battle in open_battles(world))
    if can_close(world) and not (campaign.waits_for_battles and has_own_battles):
        world, news = close_turn(world, seed)
        events += news
    outcome = {"world": pack(world), "events": pack(events), "run_at": timezone.now()}
    with run.finishing():
        source = {"base_id": campaign.head_id, "orders_digest": digest}
        Rehearsal.objects.update_or_create(campaign=campaign, defaults=outcome | source)


def _is_for_engine(campaign: Campaign, battle: OpenBattle, bots: set[str]) -> bool:
    known = campaign.battles.unsettled().filter(key=battle.key).values_list("mode", flat=True).first()
    return (known or battles.first_mode(campaign, battle, bots)) == Mode.ENGINE


def _fight_in_space(setup: BattleSetup, seed: str) -> BattleResult:
    return fight(setup, seed, boarding=resolve_boarding)


def _digest(campaign: Campaign, written: dict[str, list[Order]]) -> str:
    """Of all that decides a turn but its world: the orders, who writes the rest, the dice, and who fights what."""
    modes = dict(campaign.battles.unsettled().values_list("key", "mode"))
    options = campaign.space_mode, campaign.ground_mode, campaign.waits_for_battles
    inputs = written, battles.bot_factions(campaign), commitments.current_seed(campaign), modes, options
    return sha256(msgspec.json.encode(inputs, order="deterministic")).hexdigest()
