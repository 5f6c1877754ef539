"""A host looks after the site's accounts. That gives no seat in any campaign."""

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from campaign.models.credentials import AccountInvitation, Invitation, SignInLink
from campaign.models.users import User
from campaign.services.accounts import browsers, password_resets
from tabletop.errors import InputError


def has_host() -> bool:
    return User.objects.filter(is_staff=True, is_active=True).exists()


def require_host(user: User) -> None:
    if not user.is_staff:
        raise Http404


def accounts(host: User) -> QuerySet[User]:
    require_host(host)
    return User.objects.order_by("folded_name", "pk")


def find_account(host: User, user_id: int) -> User:
    user = accounts(host).filter(pk=user_id).first()
    if user is None:
        raise Http404
    return user


def issue_reset_link(host: User, user_id: int, *, seed: str = "") -> str:
    return password_resets.issue_hosts_reset_link(host, find_account(host, user_id), seed=seed)


@transaction.atomic
def set_blocked(host: User, user_id: int, *, blocked: bool) -> User:
    """Blocking ends every way into the account, and every link that it gave out. Its seats and designs are kept."""
    user = find_account(host, user_id)
    if user == host and blocked:
        raise InputError("You cannot block yourself.")
    user.is_active = not blocked
    user.save(update_fields=["is_active"])
    if blocked:
        browsers.sign_out_all(user)
        password_resets.revoke_other_ways_in(user)
        for kind in (AccountInvitation, Invitation, SignInLink):
            kind.live().filter(issued_by=user).update(revoked_at=timezone.now())
    return user
