"""A referee's link for a player who has lost their password, for sites that send no mail."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaign.models.campaigns import Seat
from campaign.models.credentials import PersonalToken, SignInLink, digest_of, new_secret
from campaign.models.users import User
from campaign.services.access import Access, stand_in_battles
from campaign.services.announcements import announce
from campaign.services.errors import StaleError
from campaign.services.people.seating import find_seat
from campaign.services.people.sign_in_links import revoke_links
from campaign.services.referee.looks import is_blind
from spacebattle.errors import InputError

LIFETIME = timedelta(days=2)


@transaction.atomic
def issue_reset_link(access: Access, seat_id: int) -> str:
    """The path of a link that sets a new password, once, for whoever sits in that seat. Everyone is told."""
    access.require_referee()
    user = find_seat(access.campaign, seat_id).user
    if user is None:
        raise InputError("Nobody sits in that seat.")
    if not _may_reset(access.user, user):
        raise InputError(
            f"A link would open more of {user}'s account than this campaign. They can reset it by mail, or whoever "
            f"runs the server can with: manage.py changepassword {user.username}"
        )
    now, secret = timezone.now(), new_secret()
    SignInLink.live().filter(user=user, purpose=SignInLink.Purpose.PASSWORD_RESET).update(revoked_at=now)
    SignInLink.objects.create(
        user=user,
        purpose=SignInLink.Purpose.PASSWORD_RESET,
        campaign=access.campaign,
        issued_by=access.user,
        digest=digest_of(secret),
        expires_at=now + LIFETIME,
    )
    look = " That counts as a look behind the fog." if is_blind(access) else ""
    text = f"{access.user} issued a password reset link for {user}.{look}"
    announce(access.campaign, "look" if look else "seat", text, access.user)
    return reverse("accounts:reset", args=[secret])


def open_reset_link(secret: str) -> SignInLink | None:
    link = SignInLink.opened_by(secret)
    if link is None or link.purpose != SignInLink.Purpose.PASSWORD_RESET or link.issued_by is None:
        return None
    # The account may have joined another campaign since the link was made.
    return link if _may_reset(link.issued_by, link.user) else None


@transaction.atomic
def reset_password(link: SignInLink, password: str) -> None:
    """Use the link up, and end every other way into the account. The caller has validated the password."""
    if not SignInLink.live().filter(pk=link.pk).update(revoked_at=timezone.now()):
        raise StaleError("That link has already been used.")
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
    joined = set(user.seats.filter(left_at=None).values_list("campaign", flat=True))
    joined |= {battle.campaign_id for battle in stand_in_battles(user)}
    running_blind = refereed.filter(campaign__in=joined, campaign__blind=True).exists()
    # A look is announced in one campaign only.
    return (
        bool(joined) and joined <= {seat.campaign_id for seat in refereed} and not (running_blind and len(joined) > 1)
    )
