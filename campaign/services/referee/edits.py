"""Changes to the world that no turn makes: a referee's edits, and a faction's list of designs."""

from collections.abc import Sequence
from uuid import UUID

from django.template.defaultfilters import pluralize
from msgspec.structs import replace

from campaign.models.campaigns import Campaign
from campaign.models.history import Snapshot
from campaign.services import repeats, snapshots
from campaign.services.access import Access
from campaign.services.announcements import announce, checked_reason
from campaign.services.battles import battles
from campaign.services.campaigns import match_seats
from campaign.services.errors import LastTurnError, StaleError
from campaign.services.locks import require_current, require_in_play
from campaign.services.play import turns
from campaign.services.referee import upset_orders
from campaign.strategy.edits import (
    AdoptShipDesign,
    AdoptSquadronDesign,
    DeclineDesign,
    Edit,
    EndCampaign,
    ProposeDesign,
    RetireDesign,
    SetResearchTree,
    SetRules,
    SetTroopTypes,
    apply_edit,
)
from campaign.strategy.events import Edited, Event
from campaign.strategy.orders.draft import listed
from campaign.strategy.steps.victory import is_last_turn
from campaign.strategy.world import World
from tabletop.errors import InputError

DesignChange = AdoptShipDesign | AdoptSquadronDesign | RetireDesign | ProposeDesign | DeclineDesign

MOST_DESIGN_CHANGES = 100
"""For one person in one turn, since each stores a snapshot."""

_NEEDS_NO_SIGHT = (SetRules, SetResearchTree, SetTroopTypes, EndCampaign)
"""Any other edit, or its refusal, could tell a blind referee something."""


def edit_world(
    access: Access,
    edit: Edit,
    reason: str,
    *,
    turn: int | None = None,
    timeline: int | None = None,
    token: UUID | None = None,
    last_turn: bool = False,
) -> str:
    """Make an edit, and return it in words. The same edit with the same `token` is made once.

    Every seat learns that there was an edit. What it was, and the reason, go only to the factions that it concerns,
    and so does what it does to their saved orders. Rules that make this turn the last need `last_turn`.
    """
    access.require_referee()
    if not isinstance(edit, _NEEDS_NO_SIGHT):
        access.require_sight()
    campaign, reason = access.campaign, checked_reason(reason)
    token = repeats.token_for(token, edit, reason)
    if made := _made_with(campaign, token):
        return made

    before: World

    def step(world: World) -> tuple[World, list[Event]]:
        nonlocal before
        before = world
        try:
            edited, events = apply_edit(world, edit)
        except InputError:
            if isinstance(edit, SetRules) and not access.sees_all:
                raise InputError("Some forces do not fit those settings. Announce a look to learn which.") from None
            raise
        record = _record(events)
        return edited, [replace(record, change=f"{record.change} Reason: {reason}"), *events[1:]]

    with snapshots.changing(campaign, step) as entry:
        if made := _made_with(campaign, token):
            return made
        require_current(campaign, campaign.turn if turn is None else turn, timeline)
        if not last_turn:
            _require_more_turns(before, entry.world)
        upsets = upset_orders.find_upsets(campaign, before, entry.world, edit)
        if not upsets and replace(entry.world, knowledge=before.knowledge) == before:
            raise InputError("That would change nothing, so no edit was made.")
        if upsets:
            entry = snapshots.prepare(entry.world, [*entry.events, *upset_orders.news_of(upsets, campaign.turn)])
        record = _record(entry.events)
        snapshot = snapshots.append(
            campaign, entry, Snapshot.Kind.EDIT, author=access.user, reason=record.change, token=token
        )
        upset_orders.settle_upsets(campaign, upsets, snapshot)
        news = record.change if record.public else f"{access.user} made an edit, and the factions concerned were told."
        announce(campaign, "edit", news, access.user)
        match_seats(campaign)
        battles.match_battles(campaign, entry.world)
        if entry.world.phase == "finished":
            turns.open_orders(campaign, entry.world)
        turns.close_turn_if_due(campaign)
    if upsets and access.sees_all:
        told = listed(sorted({campaign.faction_names[upset.row.faction] for upset in upsets}))
        return f"{record.change} It stops {len(upsets)} saved order{pluralize(len(upsets))}. Told of that: {told}."
    return record.change


def was_made(access: Access, edit: Edit, reason: str, token: UUID) -> bool:
    """Whether `edit_world` would take this for a repeat. It is refused if that edit has since been undone."""
    access.require_referee()
    return _made_with(access.campaign, repeats.token_for(token, edit, checked_reason(reason))) is not None


def change_designs(access: Access, change: DesignChange) -> str:
    """Add a legal design to those that a faction can build, or propose, decline or retire one. It is kept secret."""
    access.commanded(change.faction)
    campaign = access.campaign
    with snapshots.changing(campaign, lambda world: apply_edit(world, change)) as entry:
        require_current(campaign, campaign.turn, None)
        require_in_play(campaign, change.faction)
        if campaign.phase == Campaign.Phase.RESOLVING:
            raise StaleError("The turn is being resolved. Try again in a moment.")
        this_turn = campaign.snapshots.filter(kind=Snapshot.Kind.DESIGN, turn=campaign.turn, author=access.user)
        if this_turn.count() >= MOST_DESIGN_CHANGES:
            raise InputError(f"You may change up to {MOST_DESIGN_CHANGES} designs in a turn.")
        words = _record(entry.events).change
        snapshots.append(campaign, entry, Snapshot.Kind.DESIGN, author=access.user, reason=words)
    return words


def _require_more_turns(before: World, after: World) -> None:
    """Only the public scores are weighed, since a blind referee may be asking."""
    old, new = before.rules, after.rules
    best = max(faction.score for faction in after.factions.values())
    if is_last_turn(after) and not is_last_turn(before):
        cause = f"A turn limit of {new.turn_limit} makes turn {after.turn}, this one, the last."
    elif 0 < new.victory_score <= best and new.victory_score != old.victory_score:
        cause = f"A faction already has {new.victory_score} victory points or more, so this turn would be the last."
    else:
        return
    raise LastTurnError(f"{cause} Confirm that the campaign is to end.", place="last_turn")


def _record(events: Sequence[Event]) -> Edited:
    return next(event for event in events if isinstance(event, Edited))


def _made_with(campaign: Campaign, token: UUID | None) -> str | None:
    made = campaign.snapshots.filter(token=token).only("reason", "undone").first() if token else None
    if made and made.undone:
        raise StaleError("That edit was made before, and then undone. To make it again, choose it afresh under Edit.")
    return made.reason if made else None
