"""Dice that players can check (C17): a hash of each turn's seed before orders open, and the seed afterwards."""

from collections.abc import Collection
from datetime import datetime

from django.utils import timezone
from msgspec import Struct

from campaign.models.campaigns import Campaign
from campaign.strategy.state.streams import commitment, turn_seed


class Commitment(Struct, frozen=True):
    """`hash` is the SHA-256 of `seed`, which is unset until the turn's battles are closed."""

    turn: int
    hash: str
    committed_at: datetime
    seed: str | None
    revealed_at: datetime | None
    replaced: bool
    """A rewind, a restore or an import gave the turn a new seed, since this one may have been known."""


def commitments(campaign: Campaign) -> list[Commitment]:
    """All that any seat may know of the seeds, oldest turn first."""
    return [
        Commitment(
            turn=row.turn,
            hash=commitment(row.seed),
            committed_at=row.committed_at,
            seed=row.seed if row.revealed_at else None,
            revealed_at=row.revealed_at,
            replaced=row.replaced,
        )
        for row in campaign.seeds.all()
    ]


def current_seed(campaign: Campaign) -> str:
    return campaign.seeds.get(turn=campaign.turn, replaced=False).seed


def commit_to_seed(campaign: Campaign, turn: int | None = None) -> str:
    """Fix the seed of a turn, by default the current one. One fixed before a rewind, and never revealed, stands."""
    assert campaign.timeline is not None
    turn = turn or campaign.turn
    seed = turn_seed(campaign.timeline.secret, turn)
    return campaign.seeds.get_or_create(turn=turn, replaced=False, defaults={"seed": seed})[0].seed


def reveal_seeds(campaign: Campaign, still_in_use: Collection[int]) -> None:
    """Publish the seeds of finished turns, but for those that an engagement still rolls from."""
    hidden = campaign.seeds.filter(revealed_at=None)
    if not campaign.has_ended:
        hidden = hidden.filter(turn__lt=campaign.turn).exclude(turn__in=still_in_use)
    hidden.update(revealed_at=timezone.now())


def replace_revealed_seeds(campaign: Campaign, first_turn: int) -> bool:
    """Retire the published seeds of turns that are to be played again. Says whether there were any."""
    published = campaign.seeds.filter(turn__gte=first_turn, replaced=False).exclude(revealed_at=None)
    return bool(published.update(replaced=True))
