"""What a host of the site may do: choose who can sign up, invite referees, and look after accounts."""

from datetime import datetime
from typing import Annotated

import msgspec
from django.urls import path

from campaign.api.base import ApiRequest, Page, PageQuery, endpoint, paginate, status
from campaign.models.credentials import AccountInvitation
from campaign.models.users import User
from campaign.services.accounts import admission, hosts
from campaign.services.addresses import shareable_link


class SiteOptions(msgspec.Struct, frozen=True):
    open_sign_up: Annotated[bool, msgspec.Meta(description="Whether anyone may make an account with no invitation.")]


class SiteAccount(msgspec.Struct, frozen=True):
    id: int
    username: str
    host: bool
    blocked: bool
    joined_at: datetime


class SiteAccountChange(msgspec.Struct, frozen=True):
    blocked: bool


class SiteInvitee(msgspec.Struct, frozen=True):
    note: Annotated[str, msgspec.Meta(max_length=60, description="Whom it is for.")]


class SiteInvitation(msgspec.Struct, frozen=True):
    id: int
    note: str
    as_host: bool
    expires_at: datetime | None


class IssuedSiteInvitation(msgspec.Struct, frozen=True):
    id: int
    link: str


class IssuedAccountReset(msgspec.Struct, frozen=True):
    link: str


def read_site(request: ApiRequest) -> SiteOptions:
    """Whether sign-up is open. For hosts only, like all under `site/`."""
    hosts.require_host(request.user)
    return SiteOptions(admission.is_sign_up_open())


def change_site(request: ApiRequest, body: SiteOptions) -> SiteOptions:
    """Open sign-up to anyone, or require invitations."""
    admission.set_sign_up(request.user, is_open=body.open_sign_up)
    return read_site(request)


def list_site_invitations(request: ApiRequest, query: PageQuery) -> Page[SiteInvitation]:
    """The unused invitations to make an account."""

    def describe(invitation: AccountInvitation) -> SiteInvitation:
        return SiteInvitation(invitation.pk, invitation.note, invitation.as_host, invitation.expires_at)

    return paginate(request, query, admission.open_invitations(request.user), describe)


@status(201)
def invite_to_site(request: ApiRequest, body: SiteInvitee) -> IssuedSiteInvitation:
    """Make a link that makes one account, within 14 days. It withdraws your earlier one with the same note."""
    invitation, link = admission.invite(request.user, body.note)
    return IssuedSiteInvitation(invitation.pk, shareable_link(request, link))


def revoke_site_invitation(request: ApiRequest, invitation_id: int) -> None:
    """Stop an invitation to the site from working."""
    admission.revoke(request.user, invitation_id)


def list_site_accounts(request: ApiRequest, query: PageQuery) -> Page[SiteAccount]:
    """Every account, by name."""
    return paginate(request, query, hosts.accounts(request.user), _account)


def change_site_account(request: ApiRequest, user_id: int, body: SiteAccountChange) -> SiteAccount:
    """Block an account, which signs it out and revokes its tokens and links, or unblock it."""
    return _account(hosts.set_blocked(request.user, user_id, blocked=body.blocked))


@status(201)
def reset_site_account(request: ApiRequest, user_id: int) -> IssuedAccountReset:
    """Make a link that sets a new password, once, within 2 days. Each of that person's campaigns logs it."""
    return IssuedAccountReset(shareable_link(request, hosts.issue_reset_link(request.user, user_id)))


def _account(user: User) -> SiteAccount:
    return SiteAccount(user.pk, user.username, user.is_staff, not user.is_active, user.date_joined)


urlpatterns = [
    path("site/", endpoint(get=read_site, patch=change_site), name="site"),
    path("site/invitations/", endpoint(get=list_site_invitations, post=invite_to_site), name="site-invitations"),
    path("site/invitations/<int:invitation_id>/", endpoint(delete=revoke_site_invitation), name="site-invitation"),
    path("site/accounts/", endpoint(get=list_site_accounts), name="site-accounts"),
    path("site/accounts/<int:user_id>/", endpoint(patch=change_site_account), name="site-account"),
    path("site/accounts/<int:user_id>/reset-link/", endpoint(post=reset_site_account), name="site-reset-link"),
]
