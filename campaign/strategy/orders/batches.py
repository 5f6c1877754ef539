"""Several of one thing in one order (C26)."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from campaign.strategy.orders.draft import Draft, Refusal

MOST_IN_A_BATCH = 20

Quantity = Annotated[int, Meta(ge=1, le=MOST_IN_A_BATCH, description="All are built, or none. A name is numbered.")]


def in_quantity(draft: Draft, count: int, name: str, build: Callable[[Draft, str], None]) -> None:
    """Call `build` with a name for each of `count`, or refuse with nothing changed unless all of them can be had."""
    if not 1 <= count <= MOST_IN_A_BATCH:
        raise Refusal(f"one order builds 1 to {MOST_IN_A_BATCH}", "C26")
    names = [f"{name} {number}" if name and count > 1 else name for number in range(1, count + 1)]
    if count > 1:
        trial = draft.fork()
        for done, numbered in enumerate(names):
            try:
                build(trial, numbered)
            except Refusal as refusal:
                cause = f"only {done} of the {count} can be had, and then {refusal.cause}" if done else refusal.cause
                raise Refusal(cause, refusal.rule) from None
    for numbered in names:
        build(draft, numbered)
