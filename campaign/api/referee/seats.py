"""Who plays what."""

from datetime import datetime

from django.urls import path
from msgspec import Struct

from campaign.api.base import ApiRequest, Page, PageQuery, endpoint, paginate, status
from campaign.models.campaigns import Seat
from campaign.models.credentials import Invitation
from campaign.services.access import access_to, referee_access
from campaign.services.accounts import invitations, password_resets, seating
from campaign.services.addresses import shareable_link


class SeatSummary(Struct, frozen=True):
    """A seat with no `username` is a bot's, or empty."""

    id: int
    username: str | None
    role: Seat.Role
    faction: str | None
    is_bot: bool


class RoleChoice(Struct, frozen=True):
    role: Seat.Role


class Place(Struct, frozen=True):
    """A `faction` to play, the id of a seat that the newcomer `replaces` or, with neither, a co-referee's seat."""

    faction: str = ""
    replaces: int | None = None


class InvitationSummary(Struct, frozen=True):
    id: int
    role: Seat.Role
    faction: str | None
    replaces: int | None
    expires_at: datetime | None


class IssuedInvitation(Struct, frozen=True):
    """The link is in this reply and nowhere else."""

    id: int
    link: str
    expires_at: datetime | None


class ResetLink(Struct, frozen=True):
    link: str


def list_seats(request: ApiRequest, slug: str, query: PageQuery) -> Page[SeatSummary]:
    """Who sits where. Any member may read this."""
    return paginate(request, query, seating.seats_of(access_to(request.user, slug).campaign), _describe_seat)


def set_role(request: ApiRequest, slug: str, seat_id: int, body: RoleChoice) -> None:
    """Make a player a co-referee, or a referee who plays just a player."""
    seating.set_role(referee_access(request.user, slug), seat_id, body.role)


def remove_seat(request: ApiRequest, slug: str, seat_id: int) -> None:
    """Take someone's seat away. Their faction's saved orders stay."""
    seating.remove(referee_access(request.user, slug), seat_id)


@status(201)
def issue_password_reset(request: ApiRequest, slug: str, seat_id: int) -> ResetLink:
    """Make a link with which that seat's holder chooses a new password. It is announced."""
    link = password_resets.issue_reset_link(referee_access(request.user, slug), seat_id)
    return ResetLink(shareable_link(request, link))


def start_bot(request: ApiRequest, slug: str, faction: str) -> None:
    """Have a bot play a faction whose seat is empty."""
    seating.set_bot(referee_access(request.user, slug), faction, is_bot=True)


def stop_bot(request: ApiRequest, slug: str, faction: str) -> None:
    """Leave a bot's seat empty."""
    seating.set_bot(referee_access(request.user, slug), faction, is_bot=False)


def list_invitations(request: ApiRequest, slug: str, query: PageQuery) -> Page[InvitationSummary]:
    """The invitations to seats that can still be used."""
    unused = invitations.open_invitations(referee_access(request.user, slug).campaign)
    return paginate(request, query, unused, _describe_invitation)


@status(201)
def invite(request: ApiRequest, slug: str, body: Place) -> IssuedInvitation:
    """Make a link that seats one person. It withdraws any earlier link to the same place."""
    invitation, link = invitations.invite(referee_access(request.user, slug), body.faction, body.replaces)
    return IssuedInvitation(invitation.pk, shareable_link(request, link), invitation.expires_at)


def revoke_invitation(request: ApiRequest, slug: str, invitation_id: int) -> None:
    """Stop an invitation from working."""
    invitations.revoke(referee_access(request.user, slug), invitation_id)


def _describe_seat(seat: Seat) -> SeatSummary:
    username = seat.user.username if seat.user else None
    return SeatSummary(seat.pk, username, Seat.Role(seat.role), seat.faction or None, seat.is_bot)


def _describe_invitation(row: Invitation) -> InvitationSummary:
    return InvitationSummary(row.pk, Seat.Role(row.role), row.faction or None, row.replaces_id, row.expires_at)


urlpatterns = [
    path("seats/", endpoint(get=list_seats), name="seats"),
    path("seats/<int:seat_id>/", endpoint(patch=set_role, delete=remove_seat), name="seat"),
    path("seats/<int:seat_id>/password-reset/", endpoint(post=issue_password_reset), name="password-reset"),
    path("bots/<str:faction>/", endpoint(put=start_bot, delete=stop_bot), name="bot"),
    path("invitations/", endpoint(get=list_invitations, post=invite), name="invitations"),
    path("invitations/<int:invitation_id>/", endpoint(delete=revoke_invitation), name="invitation"),
]
