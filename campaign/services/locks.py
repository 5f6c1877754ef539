"""Every change to a campaign is made under its lock, so that such changes happen one after another."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaign.models.campaigns import Campaign
from campaign.services.errors import StaleError
from tabletop.errors import InputError


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    """A transaction that holds the campaign's row, with `campaign` brought up to date in place."""
    with transaction.atomic():
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
        yield


def require_current(campaign: Campaign, turn: int, timeline: int | None) -> None:
    """Refuse what was written for another turn, or before a rewind. `timeline` is a timeline's number."""
    if campaign.timeline is None:
        raise StaleError("The campaign has not begun.")
    if timeline is not None and timeline != campaign.timeline.number:
        raise StaleError(f"The referee has rewound the campaign to turn {campaign.turn}. Reload and try again.")
    if campaign.has_ended:
        raise StaleError("The campaign has ended.")
    if turn != campaign.turn:
        raise StaleError(f"That was for turn {turn}, and it is now turn {campaign.turn}. Reload and try again.")


def require_in_play(campaign: Campaign, faction: str) -> None:
    """Refuse to act for a faction that has been eliminated (C13)."""
    for known in campaign.factions:
        if known["id"] == faction and known.get("eliminated"):
            raise InputError(f"{known['name']} is out of the campaign, and gives no more orders.")


def require_orders_open(campaign: Campaign, turn: int, timeline: int | None) -> None:
    require_current(campaign, turn, timeline)
    if not campaign.takes_orders:
        raise StaleError(f"Orders for turn {turn} have closed, so nothing was changed.")
