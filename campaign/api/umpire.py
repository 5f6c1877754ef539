"""The umpire of a subship battle at a table."""

from typing import Annotated
from uuid import UUID

from django.urls import path
from msgspec import Meta, Struct

from campaign.api.base import ApiRequest, endpoint, status
from campaign.models.umpire import UmpiredHunt
from campaign.services import umpire
from campaign.services.access import battle_access
from spacebattle.umpire.actions import Action
from spacebattle.umpire.hunt import Roster
from spacebattle.umpire.sight import HuntView
from spacebattle.umpire.wording import describe


class HuntQuery(Struct, frozen=True, kw_only=True):
    side: Annotated[int, Meta(ge=0, le=1, description="For a referee who stands in for a side.")] | None = None


class HuntAction(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`seen` is from the latest view. If the log has grown since, the answer is 409 and nothing is rolled."""

    seen: int
    do: Action


class HuntReport(Struct, frozen=True, kw_only=True):
    """The hunt as you know it, and each line of its log in words."""

    view: HuntView
    lines: list[str]


class NewHunt(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Give an `id` of your own to make the request safe to repeat."""

    roster: Roster
    id: UUID | None = None


class HuntInvitation(Struct, frozen=True, kw_only=True):
    name: str
    invitation: str
    taken: bool


class OneOffHunt(Struct, frozen=True, kw_only=True):
    id: UUID
    title: str
    sides: list[HuntInvitation]


class HuntKey(Struct, frozen=True):
    key: str


def _report(view: HuntView) -> HuntReport:
    return HuntReport(view=view, lines=[describe(entry, view) for entry in view.log])


def _one_off(hunt: UmpiredHunt) -> OneOffHunt:
    sides = [HuntInvitation(name=one.name, invitation=one.invitation, taken=one.is_taken) for one in hunt.seats.all()]
    return OneOffHunt(id=hunt.id, title=hunt.title, sides=sides)


def read_battle_hunt(request: ApiRequest, slug: str, battle_id: UUID, query: HuntQuery) -> HuntReport:
    """Your side's view of the hunt in a campaign's table battle."""
    return _report(umpire.place_at_battle(battle_access(request.user, slug, battle_id), query.side).view())


def act_in_battle_hunt(
    request: ApiRequest, slug: str, battle_id: UUID, query: HuntQuery, body: HuntAction
) -> HuntReport:
    """Tell the umpire what your side tries, and get its ruling."""
    place = umpire.place_at_battle(battle_access(request.user, slug, battle_id), query.side)
    return _report(umpire.act(place, body.do, body.seen))


@status(201)
def create_hunt(request: ApiRequest, body: NewHunt) -> OneOffHunt:
    """Set up a hunt outside any campaign, and get an invitation for each side."""
    return _one_off(umpire.create_hunt(request.user, body.roster, body.id))


def read_hunt_invitations(request: ApiRequest, hunt_id: UUID) -> OneOffHunt:
    """A hunt that you set up, and which of its sides are taken."""
    return _one_off(umpire.own_hunt(request.user, hunt_id))


def delete_hunt(request: ApiRequest, hunt_id: UUID) -> None:
    """Delete a hunt that you set up."""
    umpire.own_hunt(request.user, hunt_id).delete()


def take_hunt_side(request: ApiRequest, invitation: str) -> HuntKey:
    """Trade an invitation for the side's key. It works once."""
    return HuntKey(umpire.take_seat(invitation))


def read_hunt(request: ApiRequest, key: str) -> HuntReport:
    """One side's view of a one-off hunt. The key is all the sign-in that it needs."""
    return _report(umpire.place_by_key(key).view())


def act_in_hunt(request: ApiRequest, key: str, body: HuntAction) -> HuntReport:
    """Tell the umpire of a one-off hunt what your side tries, and get its ruling."""
    return _report(umpire.act(umpire.place_by_key(key), body.do, body.seen))


urlpatterns = [
    path(
        "campaigns/<slug:slug>/battles/<uuid:battle_id>/umpire/",
        endpoint(get=read_battle_hunt, post=act_in_battle_hunt),
        name="umpire-battle",
    ),
    path("umpire/", endpoint(post=create_hunt), name="umpire-new"),
    path("umpire/<uuid:hunt_id>/", endpoint(get=read_hunt_invitations, delete=delete_hunt), name="umpire-hunt"),
    path("umpire/join/<slug:invitation>/", endpoint(public=True, post=take_hunt_side), name="umpire-join"),
    path("umpire/side/<slug:key>/", endpoint(public=True, get=read_hunt, post=act_in_hunt), name="umpire-side"),
]
