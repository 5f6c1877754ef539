"""A link from a referee or a host for someone who has lost their password, for sites that send no mail."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaign.models.campaigns import Campaign, Seat
from campaign.models.credentials import PersonalToken, SignInLink, digest_of, new_secret
from campaign.models.users import User
from campaign.services.access import Access, stand_in_battles
from campaign.services.accounts.seating import find_seat
from campaign.services.accounts.sign_in_links import revoke_links, use_up
from campaign.services.announcements import announce
from campaign.services.blind_referee import is_blind
from tabletop.errors import InputError

LIFETIME = timedelta(days=2)


@transaction.atomic
def issue_reset_link(access: Access, seat_id: int, *, seed: str = "") -> str:
    """The path of a link that sets a new password, once, for whoever sits in that seat. Everyone is told."""
    access.require_referee()
    user = find_seat(access.campaign, seat_id).user
    if user is None:
        raise InputError("Nobody sits in that seat.")
    if not _may_reset(access.user, user):
        raise InputError(
            f"A link would open more of {user}'s account than this campaign. They can reset it by mail, or ask the "
            "site's host for a link."
        )
    if again := _issued_from(seed):
        return again
    look = " That counts as a look behind the fog." if is_blind(access) else ""
    text = f"{access.user} issued a password reset link for {user}.{look}"
    announce(access.campaign, "look" if look else "seat", text, access.user)
    return _issue(user, access.user, access.campaign, seed)


@transaction.atomic
def issue_hosts_reset_link(host: User | None, user: User, *, seed: str = "") -> str:
    """The same for any account, from a host or, with none, from the server's command line.

    A host may be a rival too, so each of the person's campaigns is told.
    """
    if user == host:
        raise InputError("Change your own password on your account page.")
    if not user.is_active:
        raise InputError(f"{user} is blocked. Unblock them first.")
    if again := _issued_from(seed):
        return again
    issuer = f"{host}, the site's host," if host else "The site's host"
    for campaign in Campaign.objects.filter(pk__in=_campaigns_of(user)).order_by("pk"):
        announce(campaign, "seat", f"{issuer} issued a password reset link for {user}.", host)
    return _issue(user, host, None, seed)


def _issued_from(seed: str) -> str | None:
    secret = new_secret(seed=seed)
    return reverse("accounts:reset", args=[secret]) if SignInLink.issued_as(secret) else None


def _issue(user: User, issuer: User | None, campaign: Campaign | None, seed: str) -> str:
    now, secret = timezone.now(), new_secret(seed=seed)
    SignInLink.live().filter(user=user, purpose=SignInLink.Purpose.PASSWORD_RESET).update(revoked_at=now)
    SignInLink.objects.create(
        user=user,
        purpose=SignInLink.Purpose.PASSWORD_RESET,
        campaign=campaign,
        issued_by=issuer,
        digest=digest_of(secret),
        expires_at=now + LIFETIME,
    )
    return reverse("accounts:reset", args=[secret])


def open_reset_link(secret: str) -> SignInLink | None:
    link = SignInLink.opened_by(secret)
    if link is None or link.purpose != SignInLink.Purpose.PASSWORD_RESET or not link.user.is_active:
        return None
    # The account may have joined another campaign since the link was made.
    return link if link.issued_by is None or link.issued_by.is_staff or _may_reset(link.issued_by, link.user) else None


@transaction.atomic
def reset_password(link: SignInLink, password: str) -> None:
    """Use the link up, and end every other way into the account. The caller has validated the password."""
    use_up(link)
    link.user.set_password(password)
    link.user.save(update_fields=["password"])
    revoke_other_ways_in(link.user)


def revoke_other_ways_in(user: User) -> None:
    """Whoever resets a password may have lost more than that."""
    revoke_links(user)
    PersonalToken.live().filter(user=user).update(revoked_at=timezone.now())


def _may_reset(referee: User, user: User) -> bool:
    """Anyone can start a campaign, so a reset must not open one that the referee does not run."""
    if user.is_staff or user.is_superuser or not user.is_active:
        return False
    refereed = referee.seats.filter(left_at=None, role=Seat.Role.REFEREE)
    joined = _campaigns_of(user)
    running_blind = refereed.filter(campaign__in=joined, campaign__blind=True).exists()
    # A look is announced in one campaign only.
    return (
        bool(joined) and joined <= {seat.campaign_id for seat in refereed} and not (running_blind and len(joined) > 1)
    )


def _campaigns_of(user: User) -> set[int]:
    seated = user.seats.filter(left_at=None).values_list("campaign", flat=True)
    return {*seated, *(battle.campaign_id for battle in stand_in_battles(user))}
