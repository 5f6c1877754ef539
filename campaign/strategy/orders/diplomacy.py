"""Orders between factions (C2, C4)."""

from collections.abc import Hashable
from typing import Annotated

from msgspec import Meta

from campaign.strategy.orders.draft import BaseOrder, Draft, Id, Refusal
from campaign.strategy.state.factions import excluding, including


class _Overture(BaseOrder, frozen=True, kw_only=True):
    faction: Id

    @property
    def slot(self) -> Hashable:
        return "relations", self.faction


class Ally(_Overture, frozen=True, kw_only=True, tag="ally"):
    """Offer an alliance, or accept one. An offer stands until it is accepted or withdrawn."""

    def describe(self, draft: Draft) -> str:
        name = draft.faction_name(self.faction)
        if self.faction in draft.view.offers_received:
            return f"Accept the alliance offered by {name}."
        return f"Offer {name} an alliance."

    def apply(self, draft: Draft) -> None:
        other = draft.other_faction(self.faction)
        if not draft.rules.alliances:
            raise Refusal("this campaign has no alliances", "C2")
        if other.id in draft.me.allies:
            raise Refusal(f"you are already allied with {other.name}", "C2")
        if other.eliminated:
            raise Refusal(f"{other.name} dropped out of the campaign", "C2")
        draft.me.offers = including(draft.me.offers, other.id)


class BreakAlliance(_Overture, frozen=True, kw_only=True, tag="break-alliance"):
    """End an alliance from next turn, or withdraw an offer of one."""

    def describe(self, draft: Draft) -> str:
        name = draft.faction_name(self.faction)
        if self.faction in draft.me.offers:
            return f"Withdraw your offer of alliance to {name}."
        return f"Break with {name}; you are enemies from turn {draft.view.turn + 1}."

    def apply(self, draft: Draft) -> None:
        other = draft.other_faction(self.faction)
        if other.id in draft.me.offers:
            draft.me.offers = excluding(draft.me.offers, other.id)
        elif other.id in draft.me.allies:
            draft.me.leaving = including(draft.me.leaving, other.id)
        else:
            raise Refusal(f"you have no alliance with {other.name}", "C2")


class Gift(BaseOrder, frozen=True, kw_only=True, tag="gift"):
    """Send FTP to an ally, who can spend them from next turn."""

    faction: Id
    ftp: Annotated[int, Meta(ge=1, le=1_000_000)]

    def describe(self, draft: Draft) -> str:
        return f"Give {self.ftp:,} FTP to {draft.faction_name(self.faction)}."

    def apply(self, draft: Draft) -> None:
        other = draft.other_faction(self.faction)
        if other.id not in draft.me.allies:
            raise Refusal(f"gifts go only to allies, and you have no alliance with {other.name}", "C4")
        if self.ftp < 1:
            raise Refusal("a gift is at least 1 FTP", "C4")
        draft.spend("gift", self.ftp, other.name)
        draft.gifts.append((other.id, self.ftp))
