"""Gathering the events of one step."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from campaign.strategy.events import (
    Account,
    Event,
    GainCause,
    Gained,
    GroundOrdersLapsed,
    Item,
    LossCause,
    Lost,
    OwnEvent,
    Payment,
)
from campaign.strategy.state.factions import Faction
from campaign.strategy.state.forces import Fleet


class Log:
    """Gathers the events of one step, stamping each with its turn and its readers."""

    def __init__(self, turn: int) -> None:
        self.turn = turn
        self.events: list[Event] = []

    def tell(self, event: Event, factions: Iterable[str] = ()) -> None:
        """A faction always sees its `OwnEvent`."""
        readers = {*factions, event.faction} if isinstance(event, OwnEvent) else set(factions)
        self.events.append(replace(event, turn=self.turn, seen_by=tuple(sorted(readers))))

    def announce(self, event: Event) -> None:
        self.events.append(replace(event, turn=self.turn, public=True))

    def pay(
        self,
        faction: Faction,
        account: Account,
        amount: int,
        subject: str = "",
        *,
        system: str | None = None,
        share: tuple[int, int] | None = None,
    ) -> None:
        """Change a treasury, which nothing may do without a line in the ledger (C12)."""
        if amount:
            faction.treasury += amount
            line = Payment(faction=faction.id, account=account, amount=amount, balance=faction.treasury)
            self.tell(replace(line, subject=subject, system=system, share=share))

    def lose(self, faction: str, cause: LossCause, items: Iterable[Item], system: str | None) -> None:
        if listed := tuple(items):
            self.tell(Lost(faction=faction, cause=cause, items=listed, system=system))

    def gain(
        self,
        faction: str,
        cause: GainCause,
        items: Iterable[Item],
        system: str | None,
        *,
        into: str = "",
        zone: str | None = None,
    ) -> None:
        if listed := tuple(items):
            self.tell(Gained(faction=faction, cause=cause, items=listed, system=system, into=into, zone=zone))

    def drop_ground_orders(self, fleet: Fleet, cause: Literal["off-course", "new-course", "merged"]) -> None:
        """End a fleet's ground orders before it could try them, and tell its owner."""
        zones = [*(fleet.bombardment.zones if fleet.bombardment else ())]
        zones += [landing.zone for landing in fleet.landings] + [lift.zone for lift in fleet.lifts]
        if unique := tuple(dict.fromkeys(zones)):
            lapsed = GroundOrdersLapsed(faction=fleet.faction, fleet=fleet.name, zones=unique, cause=cause)
            self.tell(replace(lapsed, system=fleet.system))
        fleet.drop_ground_orders()
