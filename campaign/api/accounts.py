"""The signed-in person's own account, and invitations to them."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

import msgspec
from django.urls import path

from campaign.api.base import ApiRequest, Page, PageQuery, endpoint, paginate, status
from campaign.models.battles import Battle
from campaign.models.credentials import PersonalToken, SignInLink
from campaign.models.users import Browser
from campaign.services.access import stand_in_battles
from campaign.services.accounts import accounts, browsers, invitations, sign_in_links, tokens
from campaign.services.addresses import shareable_link


class Account(msgspec.Struct, frozen=True):
    username: str
    email: str
    mail_as_stand_in: bool


class AccountChange(msgspec.Struct, frozen=True):
    email: Annotated[str, msgspec.Meta(max_length=254)] | None = None
    mail_as_stand_in: bool | None = None


class PasswordChange(msgspec.Struct, frozen=True, kw_only=True):
    old: Annotated[str, msgspec.Meta(description="Leave it out if the account has never had a password.")] = ""
    new: Annotated[str, msgspec.Meta(max_length=1000)]


class Command(msgspec.Struct, frozen=True):
    """A battle that you fight as a stand-in, at `campaigns/{campaign}/battles/{battle}/`."""

    campaign: str
    battle: UUID
    title: str
    kind: Battle.Kind
    game_night: datetime | None


class TokenName(msgspec.Struct, frozen=True):
    name: Annotated[str, msgspec.Meta(max_length=60)]


class TokenSummary(msgspec.Struct, frozen=True):
    id: int
    name: str
    created_at: datetime
    last_used_at: datetime | None


class IssuedToken(msgspec.Struct, frozen=True):
    id: int
    name: str
    token: str


class LinkSummary(msgspec.Struct, frozen=True):
    id: int
    purpose: str
    expires_at: datetime | None


class IssuedSignInLink(msgspec.Struct, frozen=True):
    link: str


class SessionSummary(msgspec.Struct, frozen=True):
    """A browser that is signed in as you. `last_seen_at` is right to within an hour."""

    id: int
    device: str
    first_seen_at: datetime
    last_seen_at: datetime
    current: bool


class InvitationSecret(msgspec.Struct, frozen=True):
    secret: Annotated[str, msgspec.Meta(description="The last part of the invitation's link.")]


class Joined(msgspec.Struct, frozen=True):
    campaign: str
    faction: str | None
    battle: UUID | None
    """Set for a stand-in."""


def read_account(request: ApiRequest) -> Account:
    """Who you are signed in as."""
    return Account(request.user.username, request.user.email, request.user.mail_as_stand_in)


def change_account(request: ApiRequest, body: AccountChange) -> Account:
    """Change your mail address (an empty one means no mail), or whether you are mailed as a stand-in."""
    if body.email is not None:
        accounts.set_email(request.user, body.email)
    if body.mail_as_stand_in is not None:
        accounts.set_stand_in_mail(request.user, body.mail_as_stand_in)
    return read_account(request)


def change_password(request: ApiRequest, body: PasswordChange) -> None:
    """Set a new password. It signs out your browsers and sign-in links, and leaves your tokens working."""
    accounts.change_password(request.user, body.old, body.new)


def list_commands(request: ApiRequest, query: PageQuery) -> Page[Command]:
    """The open battles, in any campaign, that you were asked to command as a stand-in (C15)."""

    def describe(battle: Battle) -> Command:
        return Command(battle.campaign.slug, battle.id, battle.title, Battle.Kind(battle.kind), battle.game_night)

    return paginate(request, query, stand_in_battles(request.user).order_by("opened_at", "id"), describe)


def list_tokens(request: ApiRequest, query: PageQuery) -> Page[TokenSummary]:
    """Your personal tokens, without their secrets."""
    live = PersonalToken.live().filter(user=request.user)
    return paginate(request, query, live, lambda row: TokenSummary(row.pk, row.name, row.created_at, row.last_used_at))


@status(201)
def add_token(request: ApiRequest, body: TokenName) -> IssuedToken:
    """Make a personal token. Its secret is in this reply and nowhere else."""
    token, secret = tokens.issue_token(request.user, body.name)
    return IssuedToken(token.pk, token.name, secret)


def revoke_token(request: ApiRequest, token_id: int) -> None:
    """Stop one of your tokens from working."""
    tokens.revoke_token(request.user, token_id)


def list_links(request: ApiRequest, query: PageQuery) -> Page[LinkSummary]:
    """The sign-in and password reset links that now open your account."""

    def describe(link: SignInLink) -> LinkSummary:
        return LinkSummary(link.pk, link.purpose, link.expires_at)

    return paginate(request, query, sign_in_links.live_links(request.user), describe)


@status(201)
def add_link(request: ApiRequest) -> IssuedSignInLink:
    """Make a link that signs one browser in as you, within 15 minutes."""
    link = sign_in_links.issue_sign_in_link(request.user, lifetime=sign_in_links.OTHER_DEVICE_LIFETIME)
    return IssuedSignInLink(shareable_link(request, link))


def revoke_link(request: ApiRequest, link_id: int) -> None:
    """Stop a link to your account from working, and sign out any browser that used it."""
    sign_in_links.revoke_link(request.user, link_id)


def list_sessions(request: ApiRequest, query: PageQuery) -> Page[SessionSummary]:
    """The browsers that are signed in as you, the latest used first."""

    def describe(browser: Browser) -> SessionSummary:
        current = browser.session_key == request.session.session_key
        return SessionSummary(browser.pk, str(browser), browser.first_seen_at, browser.last_seen_at, current)

    return paginate(request, query, browsers.signed_in_browsers(request.user), describe)


def end_other_sessions(request: ApiRequest) -> None:
    """Sign out every browser but the one that asks, and revoke your sign-in links. Tokens go on working."""
    sign_in_links.sign_out_elsewhere(request.user, request.session.session_key)


def end_session(request: ApiRequest, session_id: int) -> None:
    """Sign one browser out."""
    browsers.sign_out(request.user, session_id)


def accept_invitation(request: ApiRequest, body: InvitationSecret) -> Joined:
    """Take the seat, or the stand-in's command, that an invitation offers."""
    invitation = invitations.accept(request.user, body.secret)
    battle = invitation.combatant.battle_id if invitation.combatant else None
    return Joined(invitation.campaign.slug, invitation.faction or None, battle)


urlpatterns = [
    path("me/", endpoint(get=read_account, patch=change_account), name="me"),
    path("me/password/", endpoint(put=change_password), name="password"),
    path("me/battles/", endpoint(get=list_commands), name="commands"),
    path("me/tokens/", endpoint(get=list_tokens, post=add_token), name="tokens"),
    path("me/tokens/<int:token_id>/", endpoint(delete=revoke_token), name="token"),
    path("me/links/", endpoint(get=list_links, post=add_link), name="sign-in-links"),
    path("me/links/<int:link_id>/", endpoint(delete=revoke_link), name="sign-in-link"),
    path("me/sessions/", endpoint(get=list_sessions, delete=end_other_sessions), name="sessions"),
    path("me/sessions/<int:session_id>/", endpoint(delete=end_session), name="session"),
    path("me/invitations/", endpoint(post=accept_invitation), name="accept-invitation"),
]
