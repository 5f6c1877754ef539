"""Invitations by link. Each seats one person, or names one stand-in, and expires or can be revoked."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from campaign.models.battles import Combatant
from campaign.models.campaigns import Campaign, Seat
from campaign.models.credentials import Invitation, digest_of, new_secret
from campaign.models.users import User
from campaign.services.access import Access, BattleAccess, battle_access
from campaign.services.accounts import seating
from campaign.services.battles import battles
from campaign.services.errors import StaleError
from tabletop.errors import InputError

LIFETIME = timedelta(days=14)
_GONE = "This invitation has expired, been withdrawn or been used. Ask the referee for a new link."


@transaction.atomic
def invite(access: Access, faction: str = "", replaces: int | None = None, *, seed: str = "") -> tuple[Invitation, str]:
    """An invitation and its path: to play `faction`, to take over the seat `replaces` or, with neither, to referee.

    It withdraws any earlier link to the same place. Asking again with one `seed` gives the same link, and does no more.
    """
    access.require_referee()
    campaign = seating.lock_seats(access.campaign)
    if again := _issued_from(seed):
        return again
    seat = None if replaces is None else get_object_or_404(campaign.seats, pk=replaces)
    if seat is not None:
        role, faction = seat.role, seat.faction
    else:
        role = Seat.Role.PLAYER if faction else Seat.Role.REFEREE
    if faction:
        seating.faction_name(campaign, faction)
    held = seat if seat and seat.user and seat.left_at is None else None
    return _issue(campaign, access.user, seed, role=role, faction=faction, replaces=held, combatant=None)


@transaction.atomic
def invite_stand_in(access: BattleAccess, faction: str | None = None, *, seed: str = "") -> tuple[Invitation, str]:
    """An invitation to command a faction in one battle (C15). Its players or a referee may give one."""
    if access.member is None:
        raise PermissionDenied("A stand-in cannot name another.")
    combatant = access.battle.combatants.filter(faction=access.member.commanded(faction)).first()
    if combatant is None:
        raise InputError("That faction is not in this battle.", place="faction")
    battles.require_unsettled(access.battle)
    return _issued_from(seed) or _issue(
        access.campaign, access.user, seed, faction=combatant.faction, combatant=combatant
    )


@transaction.atomic
def name_stand_in(access: BattleAccess, username: str, faction: str | None = None) -> None:
    """Name a stand-in who has an account or, with no `username`, nobody. Any link to that command is withdrawn."""
    name = username.strip()
    named = User.named(name)
    user = named if named and named.is_active else None
    battles.set_stand_in(access, user, faction)
    if name and user is None:
        raise InputError(f'Nobody here is called "{name}". Send them a link instead.', place="username")
    links = Invitation.live().filter(combatant__battle=access.battle, faction=faction or access.faction)
    links.update(revoked_at=timezone.now())


def open_invitations(campaign: Campaign) -> QuerySet[Invitation]:
    """The unused links to seats. Those to battles are left out, since a blind referee may not know of the battle."""
    return (
        Invitation.live().filter(campaign=campaign, accepted_by=None, combatant=None).select_related("replaces__user")
    )


def revoke(access: Access, invitation_id: int) -> None:
    access.require_referee()
    invitation = access.campaign.invitations.filter(pk=invitation_id, combatant=None)
    if not invitation.update(revoked_at=timezone.now()):
        raise Http404


def find_invitation(secret: str, user: User | None = None) -> Invitation | None:
    """The invitation that `secret` opens, if it is unused or it was `user` who used it."""
    invitation = Invitation.opened_by(secret)
    return invitation if invitation and invitation.accepted_by in (None, user) else None


@transaction.atomic
def accept(user: User, secret: str) -> Invitation:
    """Take the place that the invitation offers. Accepting twice changes nothing."""
    found = find_invitation(secret, user)
    if found is None:
        raise StaleError(_GONE)
    campaign = seating.lock_seats(found.campaign)
    invitation = find_invitation(secret, user)  # Someone else may have used it while we waited for the lock.
    if invitation is None:
        raise StaleError(_GONE)
    if invitation.accepted_by == user:
        return invitation
    invitation.accepted_by = user
    invitation.save(update_fields=["accepted_by"])
    if invitation.combatant:
        _stand_in(invitation, invitation.combatant, user)
    elif invitation.faction and invitation.faction not in campaign.faction_names:
        raise StaleError("That faction is no longer in the campaign. Ask the referee for a new link.")
    else:
        seating.seat_newcomer(campaign, user, invitation.role, invitation.faction, invitation.replaces)
    return invitation


def _issued_from(seed: str) -> tuple[Invitation, str] | None:
    secret = new_secret(seed=seed)
    invitation = Invitation.issued_as(secret)
    return (invitation, reverse("accounts:join", args=[secret])) if invitation else None


def _issue(campaign: Campaign, issuer: User, seed: str, **place: object) -> tuple[Invitation, str]:
    now, secret = timezone.now(), new_secret(seed=seed)
    Invitation.live().filter(campaign=campaign, accepted_by=None, **place).update(revoked_at=now)
    invitation = Invitation.objects.create(
        campaign=campaign, issued_by=issuer, digest=digest_of(secret), expires_at=now + LIFETIME, **place
    )
    return invitation, reverse("accounts:join", args=[secret])


def _stand_in(invitation: Invitation, combatant: Combatant, user: User) -> None:
    """Act for whoever gave the link, which is therefore worth no more than their own seat now is."""
    try:
        issuer = battle_access(invitation.issued_by, invitation.campaign.slug, combatant.battle_id)
        battles.set_stand_in(issuer, user, combatant.faction)
    except (Http404, PermissionDenied):
        raise StaleError(_GONE) from None
