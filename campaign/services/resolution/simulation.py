"""Bots play a campaign through the same services and jobs as people do, and the books are checked every turn."""

from collections.abc import Callable
from time import perf_counter

from msgspec import Struct

from campaign.models.battles import Battle
from campaign.models.campaigns import Campaign, Seat
from campaign.models.history import Dispatch
from campaign.models.users import User
from campaign.services import jobs, snapshots, views
from campaign.services.access import access_to
from campaign.services.campaigns import RunningOptions, create_campaign
from campaign.services.play import turns
from campaign.strategy.audit import reconcile
from campaign.strategy.events import ZoneTaken
from campaign.strategy.presets import found_world, new_plan
from campaign.strategy.settings import CampaignRules
from campaign.strategy.state.invariants import world_problems
from campaign.strategy.world import digest


class Simulation(Struct, frozen=True):
    turns: int
    space_battles: int
    ground_battles: int
    zones_captured: int
    """Taken from another faction."""
    zones_claimed: int
    """Taken from nobody."""
    winners: tuple[str, ...]
    digest: str
    seconds: float


class SimulationError(RuntimeError):
    """A job failed or the books did not balance. Either is a fault in High Ground."""


def bot_campaign(referee: User, *, factions: int, systems: int, turn_limit: int, seed: int) -> Campaign:
    """A generated campaign with a bot in every seat. One seed gives one campaign."""
    rules = CampaignRules(turn_limit=turn_limit)
    plan = new_plan("Simulation", "warlords", seed=seed, factions=factions, systems=systems, rules=rules)
    options = RunningOptions(ground_mode="engine")
    campaign = create_campaign(referee, "Simulation", found_world(plan, f"salt {seed}"), options, secret=f"dice {seed}")
    campaign.seats.filter(role=Seat.Role.PLAYER).update(is_bot=True)
    return campaign


def simulate(*, factions: int, systems: int, turn_limit: int, seed: int, on_turn: Callable[[int], None]) -> Simulation:
    """It runs every job that is due, so give it a database of its own."""
    started = perf_counter()
    referee = User.objects.create_user("simulation")
    campaign = bot_campaign(referee, factions=factions, systems=systems, turn_limit=turn_limit, seed=seed)
    world, played = snapshots.head_world(campaign), 0
    while not campaign.has_ended and played < turn_limit:
        before, played = world, campaign.turn
        play_turn(campaign, referee)
        world = snapshots.head_world(campaign)
        events = views.faction_events(campaign, Dispatch.EVERYTHING, played)
        if problems := reconcile(before, events, world) + world_problems(world):
            raise SimulationError(f"turn {played} does not reconcile: {'; '.join(problems)}")
        on_turn(played)
    taken = [event for event in views.faction_events(campaign, Dispatch.EVERYTHING) if isinstance(event, ZoneTaken)]
    return Simulation(
        turns=played,
        space_battles=campaign.battles.filter(kind=Battle.Kind.SPACE).count(),
        ground_battles=campaign.battles.filter(kind=Battle.Kind.GROUND).count(),
        zones_captured=sum(event.loser is not None for event in taken),
        zones_claimed=sum(event.loser is None for event in taken),
        winners=tuple(world.factions[faction].name for faction in world.outcome.winners) if world.outcome else (),
        digest=digest(world),
        seconds=perf_counter() - started,
    )


def play_turn(campaign: Campaign, referee: User) -> None:
    """Resolve a turn and do its jobs here, with no worker."""
    turns.resolve_now(access_to(referee, campaign.slug), turn=campaign.turn)
    while job := jobs.run_next():
        if job.error:
            raise SimulationError(f"turn {campaign.turn}: a {job.kind} job failed: {job.error}")
    campaign.refresh_from_db()
