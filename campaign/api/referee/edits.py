"""Rehearsing the turn, and changing the world by hand."""

from typing import Annotated
from uuid import UUID

from django.urls import path
from msgspec import Meta, Struct

from campaign.api.base import ApiRequest, endpoint, status
from campaign.api.referee.desk import WhichTurn
from campaign.services.access import referee_access
from campaign.services.referee import house_rules, rehearsals
from campaign.services.referee.edits import edit_world
from campaign.services.referee.rehearsal_reports import RehearsalState, read_rehearsal
from campaign.strategy.edits import Edit, SetRules, SetTroopTypes
from groundbridge.troops.catalogue import check_catalogue


class EditRequest(Struct, frozen=True):
    """Requests with the same `token` make one edit. With `turn` or `timeline`, a late one is refused as stale.

    Rules that make this turn the last need `last_turn`.
    """

    edit: Edit
    reason: str
    turn: int | None = None
    timeline: int | None = None
    token: UUID | None = None
    last_turn: bool = False


class EditMade(Struct, frozen=True):
    words: str


class Reader(Struct, frozen=True):
    faction: Annotated[str, Meta(description="Whose report to give. With none, it tells all that would happen.")] = ""


@status(201)
def make_edit(request: ApiRequest, slug: str, body: EditRequest) -> EditMade:
    """Change anything in the world, with a reason. The kind `end-campaign` ends it."""
    access = referee_access(request.user, slug)
    if isinstance(body.edit, SetRules):
        house_rules.changed_settings(access.campaign, body.edit.rules)
    elif isinstance(body.edit, SetTroopTypes):
        check_catalogue(body.edit.troop_types)
    return EditMade(
        edit_world(
            access,
            body.edit,
            body.reason,
            turn=body.turn,
            timeline=body.timeline,
            token=body.token,
            last_turn=body.last_turn,
        )
    )


def get_rehearsal(request: ApiRequest, slug: str, query: Reader) -> RehearsalState:
    """This turn's latest rehearsal. Poll while it is `working`."""
    return read_rehearsal(referee_access(request.user, slug), query.faction or None)


@status(202)
def rehearse(request: ApiRequest, slug: str, body: WhichTurn) -> RehearsalState:
    """Try the turn with its real dice, changing nothing. The players are told. To publish, resolve the turn."""
    access = referee_access(request.user, slug)
    rehearsals.rehearse(access, turn=body.turn, timeline=body.timeline)
    return read_rehearsal(access, None)


urlpatterns = [
    path("edits/", endpoint(post=make_edit), name="edits"),
    path("rehearsal/", endpoint(get=get_rehearsal, post=rehearse), name="rehearsal"),
]
