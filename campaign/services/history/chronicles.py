"""The ledger and the gazette, which grow with every turn, read a few turns at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from typing import Generic, TypeVar

from django.core.cache import cache
from django.db.models import Count, Max

from campaign.models.campaigns import Campaign
from campaign.models.history import Dispatch
from campaign.services import views
from campaign.strategy import reports
from campaign.strategy.events import Event
from campaign.strategy.view import FactionView

T = TypeVar("T")

_Stamp = tuple[int, int, datetime]
"""A turn, how many dispatches it has and when the last was made. It changes whenever the turn's events do."""

_COUNTS_KEPT_FOR = 30 * 24 * 3600


@dataclass(frozen=True)
class Chronicle(Generic[T]):
    """One reader's lines, oldest first. A slice of it reads only the turns that the slice touches."""

    name: str
    campaign: Campaign
    reader: str
    lines_from: Callable[[list[Event]], Sequence[T]]

    def of_turn(self, turn: int) -> Sequence[T]:
        return self.lines_from(views.faction_events(self.campaign, self.reader, turn))

    @cached_property
    def counts(self) -> dict[int, int]:
        """How many lines each turn has, if it has any. A turn is counted once, and again only if it changes."""
        key = f"chronicle:{self.name}:{self.campaign.pk}:{self.reader.encode().hex()}"
        known: dict[_Stamp, int] = cache.get(key, {})
        counts = {stamp: known[stamp] if stamp in known else len(self.of_turn(stamp[0])) for stamp in self._stamps()}
        if counts != known:
            cache.set(key, counts, _COUNTS_KEPT_FOR)
        return {turn: count for (turn, _, _), count in counts.items() if count}

    def __len__(self) -> int:
        return sum(self.counts.values())

    def __iter__(self) -> Iterator[T]:
        return (line for turn in self.counts for line in self.of_turn(turn))

    def __getitem__(self, part: slice) -> list[T]:
        start, stop, _ = part.indices(len(self))
        lines: list[T] = []
        for turn, count in self.counts.items():
            if start < count and stop > 0:
                lines += self.of_turn(turn)[max(start, 0) : stop]
            start, stop = start - count, stop - count
        return lines

    def _stamps(self) -> Iterable[_Stamp]:
        live = Dispatch.objects.filter(snapshot__campaign=self.campaign, snapshot__undone=False, faction=self.reader)
        by_turn = live.values("turn").annotate(made=Count("id"), last=Max("snapshot__created_at")).order_by("turn")
        return by_turn.values_list("turn", "made", "last")


def ledger(campaign: Campaign, view: FactionView) -> Chronicle[reports.LedgerLine]:
    """The accounts of whoever the view is for: one faction's or, in the unfogged view, all."""
    return Chronicle("ledger", campaign, view.viewer or Dispatch.EVERYTHING, partial(reports.ledger, view))


def gazette(campaign: Campaign, view: FactionView) -> Chronicle[reports.GazetteItem]:
    return Chronicle("gazette", campaign, Dispatch.PUBLIC, partial(reports.gazette, view))


def opening_balances(lines: Iterable[reports.LedgerLine]) -> dict[str, int]:
    """By faction, the treasury before its first of these lines."""
    balances: dict[str, int] = {}
    for line in lines:
        balances.setdefault(line.faction, line.balance - line.amount)
    return balances
