"""What a rewind or an Undo would take away and keep, in words, to be read before it is done."""

from collections import Counter
from collections.abc import Iterator

from django.template.defaultfilters import pluralize
from msgspec import Struct

from campaign.models.battles import Battle
from campaign.models.campaigns import Campaign
from campaign.models.history import Snapshot
from campaign.services.access import Access
from campaign.services.referee import going_back
from campaign.services.referee.going_back import Return
from campaign.strategy.orders.draft import listed


class Consequences(Struct, frozen=True):
    """Send `seen` with the request, and it is refused if more has happened since. It is unset behind the fog."""

    turn: int
    lost: list[str]
    kept: list[str]
    seen: int | None


def consequences(
    access: Access, plan: Return, reopened: Battle | None = None, *, is_rewind: bool = False
) -> Consequences:
    campaign = access.campaign
    lost = [*_turns(campaign, plan), *_seats(campaign, plan)]
    if is_rewind or campaign.turn != plan.target.turn:
        lost.append("Every Ready mark. A deadline starts afresh.")
    if is_rewind:
        lost.append("Any dice that have been revealed. They are replaced (C17).")
    if not access.sees_all:
        lost.append("Any edits, battles and results since then. Announce a look behind the fog to have them listed.")
        kept = ["Every faction's orders, as drafts for the turns that they were written for, and its designs."]
        return Consequences(plan.target.turn, lost, kept, None)
    lost = [*_battles(campaign, plan, reopened), *_changes(plan), *lost]
    kept = [*_orders(campaign, plan), *_remade(plan)]
    return Consequences(plan.target.turn, lost, kept, going_back.newest_number(campaign))


def _turns(campaign: Campaign, plan: Return) -> Iterator[str]:
    if campaign.has_ended:
        yield "The end of the campaign. Every seat may have seen behind the fog since."
    if resolved := [entry.turn for entry in plan.lost if entry.kind == Snapshot.Kind.ORDERS]:
        span = f"turn {resolved[0]}" if len(resolved) == 1 else f"turns {resolved[0]} to {resolved[-1]}"
        yield f"All that the orders of {span} brought about, and the reports of it."
    elif any(entry.kind == Snapshot.Kind.TURN for entry in plan.lost):
        yield f"The close of turn {plan.target.turn}, with its income and victory points. They are worked out again."


def _seats(campaign: Campaign, plan: Return) -> Iterator[str]:
    for faction, name in campaign.faction_names.items():
        if faction not in plan.base.factions:
            seats = campaign.seats.current().filter(faction=faction).exclude(user=None).select_related("user")
            people = listed(str(seat.user) for seat in seats)
            yield f"The faction {name}, which joined later{people and f', and the place of {people} as its player'}."


def _changes(plan: Return) -> Iterator[str]:
    labels = {Snapshot.Kind.EDIT: "An edit", Snapshot.Kind.DESIGN: "A change of designs"}
    for entry in plan.lost:
        if label := labels.get(Snapshot.Kind(entry.kind)):
            yield f"{label} in turn {entry.turn}: {entry.reason}"


def _battles(campaign: Campaign, plan: Return, reopened: Battle | None) -> Iterator[str]:
    if reopened:
        yield f"The result of the {_title(reopened)}, which can then be corrected or played again."
    for battle in going_back.lost_battles(campaign, plan, reopened).defer("setup", "result").reverse():
        if battle.status == Battle.Status.OPEN:
            yield f"The open {_title(battle)}, with any briefings and tally."
        else:
            yield f"The result of the {_title(battle)}."


def _title(battle: Battle) -> str:
    return f"{battle.title[0].lower()}{battle.title[1:]}, from turn {battle.turn}"


def _orders(campaign: Campaign, plan: Return) -> Iterator[str]:
    counts = Counter(row.turn for row in going_back.orders_to_keep(campaign, plan))
    for turn, count in sorted(counts.items()):
        if turn > plan.target.turn:
            yield f"{count} order{pluralize(count)} for turn {turn}, as drafts that come back when it opens."
        elif plan.target.takes_orders:
            yield f"{count} order{pluralize(count)} for turn {turn}, which can still be changed."


def _remade(plan: Return) -> Iterator[str]:
    entries = [remade.original for remade in plan.remade]
    yield from (f"The result of another battle: {one.reason}." for one in entries if one.kind == Snapshot.Kind.BATTLE)
    if designs := sum(one.kind == Snapshot.Kind.DESIGN for one in entries):
        yield f"{designs} change{pluralize(designs)} that players made to their designs."
