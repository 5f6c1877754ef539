"""The order to pay for an advance (C28)."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from campaign.strategy.orders.draft import BaseOrder, Draft, Id, Refusal, listed
from campaign.strategy.research.locks import prerequisites
from campaign.strategy.research.tree import DEAREST_ADVANCE, Advance
from tabletop.errors import unknown_name


class Research(BaseOrder, frozen=True, kw_only=True, tag="research"):
    """Pay toward an advance, which is yours as the turn closes in which it is paid in full."""

    advance: Id
    ftp: Annotated[int, Meta(ge=1, le=DEAREST_ADVANCE)] | None = None
    """Unset means all that is left to pay. No more than that is ever taken."""

    def describe(self, draft: Draft) -> str:
        advance = self._advance(draft)
        if advance is None or advance.id in draft.me.advances:
            return f"Research {advance.name if advance else self.advance}."
        ftp, left = self._payment(draft, advance)
        outcome = f"leaving {left:,} to pay" if left else f"to have it on turn {draft.view.turn + 1}"
        return f"Put {ftp:,} FTP into {advance.name}, {outcome}."

    def apply(self, draft: Draft) -> None:
        advance, tree = self._advance(draft), draft.view.research_tree
        if not tree:
            raise Refusal("this campaign has no research", "C28")
        if advance is None:
            raise Refusal(unknown_name("advance", self.advance, (one.id for one in tree)), "C28")
        if advance.id in draft.me.advances:
            raise Refusal(f"you already have {advance.name}", "C28")
        need_advances(advance.name, prerequisites(advance, tree, draft.me.advances))
        ftp, _ = self._payment(draft, advance)
        if ftp < 1:
            raise Refusal(f"{advance.name} is paid for, and is yours as this turn closes", "C28")
        draft.spend("research", ftp, advance.name)
        draft.me.research[advance.id] = draft.me.research.get(advance.id, 0) + ftp

    def _advance(self, draft: Draft) -> Advance | None:
        return next((one for one in draft.view.research_tree if one.id == self.advance), None)

    def _payment(self, draft: Draft, advance: Advance) -> tuple[int, int]:
        """What it pays, and what is then left to pay."""
        owed = max(0, advance.cost - draft.me.research.get(advance.id, 0))
        ftp = min(owed, self.ftp or owed)
        return ftp, owed - ftp


def need_advances(thing: str, lacking: Sequence[Advance]) -> None:
    if lacking:
        raise Refusal(f"for {thing} you must first research {listed(one.name for one in lacking)}", "C28")
