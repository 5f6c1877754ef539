"""Carry out every faction's orders as far as its own forces go, then what passes between factions (C2, C4)."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from campaign.strategy.events import Diplomacy, Log, OrderFailed
from campaign.strategy.factions import excluding, including
from campaign.strategy.orders import Order, carry_out
from campaign.strategy.orders.draft import Draft
from campaign.strategy.view import bare_view
from campaign.strategy.world import World


class _Owned(Protocol):
    faction: str


T = TypeVar("T", bound=_Owned)


def carry_out_orders(world: World, orders: Mapping[str, Sequence[Order]], log: Log) -> None:
    world.probes = []
    drafts = [Draft(bare_view(world, faction)) for faction in sorted(world.factions) if orders.get(faction)]
    offered = {faction.id: faction.offers for faction in world.factions.values()}
    for draft in drafts:
        for review in carry_out(draft, orders[draft.me.id]):
            if review.refusal:
                log.tell(OrderFailed(faction=draft.me.id, order=review.words, cause=review.refusal))
        log.events += draft.log.events
        _adopt(world, draft, log)
    for draft in drafts:
        for ally, ftp in draft.gifts:
            log.pay(world.factions[ally], "gift", ftp, draft.me.name)
    _make_alliances(world, offered, log)


def end_alliances(world: World, log: Log) -> None:
    """Notice given in one turn takes effect as it closes."""
    for _, faction in sorted(world.factions.items()):
        for other in faction.leaving:
            if other in faction.allies:
                dissolve_alliance(world, faction.id, other, log)
        faction.leaving = ()


def form_alliance(world: World, one: str, other: str, log: Log) -> None:
    for faction, ally in ((world.factions[one], other), (world.factions[other], one)):
        faction.allies, faction.offers = including(faction.allies, ally), excluding(faction.offers, ally)
    log.announce(Diplomacy(actor=one, other=other, news="allied"))


def dissolve_alliance(world: World, one: str, other: str, log: Log) -> None:
    for faction, ally in ((world.factions[one], other), (world.factions[other], one)):
        faction.allies = excluding(faction.allies, ally)
    log.announce(Diplomacy(actor=one, other=other, news="broken"))


def _adopt(world: World, draft: Draft, log: Log) -> None:
    faction, view = draft.me.id, draft.view
    for other in draft.me.leaving:
        log.tell(Diplomacy(actor=faction, other=other, news="notice"), (faction, other))
    world.factions[faction] = draft.me
    world.fleets = _others(world.fleets, faction) | view.fleets
    world.builds = _others(world.builds, faction) | view.builds
    world.garrisons |= view.garrisons
    world.strikes |= view.strikes
    world.probes += view.probes


def _others(pieces: dict[str, T], faction: str) -> dict[str, T]:
    return {key: piece for key, piece in pieces.items() if piece.faction != faction}


def _make_alliances(world: World, offered_before: Mapping[str, Sequence[str]], log: Log) -> None:
    for _, faction in sorted(world.factions.items()):
        for other in faction.offers:
            if faction.id in world.factions[other].offers:
                form_alliance(world, faction.id, other, log)
            elif other not in offered_before[faction.id]:
                log.tell(Diplomacy(actor=faction.id, other=other, news="offered"), (faction.id, other))
