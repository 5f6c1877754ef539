"""New dice for play that starts again from an earlier point, since the old ones may have been published (C17)."""

from typing import Any

from django.db.models import F, QuerySet
from msgspec import to_builtins

from campaign.models.campaigns import Campaign, new_secret
from campaign.models.history import Rehearsal, Snapshot
from campaign.models.online import Game
from campaign.models.packing import pack, unpack
from campaign.models.users import User
from campaign.services import jobs, snapshots
from campaign.services.announcements import announce
from campaign.services.battles import battles
from campaign.services.locks import locked
from campaign.services.play import commitments
from campaign.services.resolution import resolution
from campaign.strategy.state.reseeding import reseeded
from campaign.strategy.turn import open_battles
from campaign.strategy.world import World
from tabletop.dice import DiceState


def replace_dice(campaign: Campaign, why: str, author: User | None = None) -> None:
    """Replace every die that the campaign has yet to roll, and log it after the sentence `why`.

    For a campaign that comes from a copy: the original may have gone on, and published any of its seeds.
    """
    with locked(campaign):
        if campaign.timeline is None or campaign.has_ended:
            announce(campaign, "dice", why, author)
            return
        campaign.timeline.secret = new_secret()
        campaign.timeline.save(update_fields=["secret"])
        campaign.seeds.filter(revealed_at=None).update(replaced=True)
        commitments.commit_to_seed(campaign)
        world = snapshots.head_world(campaign)
        if world.engagements:
            entry = snapshots.prepare(with_unpublished_dice(campaign, world), with_views=True)
            snapshots.append(campaign, entry, Snapshot.Kind.DICE, author=author, reason=why)
            _reseed_battles(campaign, entry.world)
        Rehearsal.objects.filter(campaign=campaign).update(orders_digest="")  # so that it shows as out of date
        jobs.cancel(campaign.jobs.exclude(timeline=None))
        resolution.restart_work(campaign)
        announce(campaign, "dice", f"{why} All that is still to be played has new dice, with new hashes.", author)


def with_unpublished_dice(campaign: Campaign, world: World) -> World:
    """`world`, with its open engagements on their turns' sealed seeds. The caller holds the lock."""
    turns = {engagement.turn for engagement in world.engagements.values()}
    campaign.seeds.filter(turn__in=turns).exclude(revealed_at=None).update(replaced=True)
    return reseeded(world, {turn: commitments.commit_to_seed(campaign, turn) for turn in sorted(turns)})


def keep_battles_on_current_seeds(campaign: Campaign, world: World, *, sealed: bool) -> World:
    """After going back to `world`, the head, put its open engagements on the seeds that their turns have now.

    With `sealed`, seeds that have been published are replaced first. Returns the head world. The caller holds the lock.
    """
    if sealed:
        current = with_unpublished_dice(campaign, world)
    else:
        turns = sorted({engagement.turn for engagement in world.engagements.values()})
        current = reseeded(world, {turn: commitments.commit_to_seed(campaign, turn) for turn in turns})
    if current != world:
        snapshots.append(campaign, snapshots.prepare(current), Snapshot.Kind.DICE)
        _reseed_battles(campaign, current)
    return current


def reseed_games(games: QuerySet[Game], seed: str) -> None:
    """Go on from where each stands, with the dice of `seed`."""
    for game in games.filter(status=Game.Status.PLAYING):
        saved = game.saved and pack(unpack(game.saved, dict[str, Any]) | {"dice": to_builtins(DiceState(seed))})
        Game.objects.filter(id=game.id).update(seed=seed, saved=saved, revision=F("revision") + 1)


def _reseed_battles(campaign: Campaign, world: World) -> None:
    awaited = {frozen.key: frozen for frozen in open_battles(world)}
    for battle in campaign.battles.unsettled().filter(key__in=awaited):
        frozen = awaited[battle.key]
        if frozen != battles.frozen_battle(battle):
            battle.setup = pack(frozen)
            battle.save(update_fields=["setup"])
            reseed_games(battle.games.all(), frozen.seed)
