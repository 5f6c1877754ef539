"""Personal tokens for the API."""

from datetime import timedelta

from django.http import Http404
from django.utils import timezone

from campaign.models.credentials import PersonalToken, digest_of, new_secret
from campaign.models.users import User
from tabletop.errors import InputError

_MOST_TOKENS = 20
_USE_RECORDED_EVERY = timedelta(hours=1)


def issue_token(user: User, name: str, *, seed: str = "") -> tuple[PersonalToken, str]:
    """A new token and its secret, which cannot be read again."""
    name, secret = name.strip(), new_secret("hg_", seed)
    if again := PersonalToken.issued_as(secret):
        return again, secret
    live = PersonalToken.live().filter(user=user)
    if not name:
        raise InputError("Give the token a name, such as the script that will use it.")
    if live.filter(name=name).exists():
        raise InputError(f'You already have a token named "{name}". Revoke it, or choose another name.')
    if live.count() >= _MOST_TOKENS:
        raise InputError(f"You have {_MOST_TOKENS} tokens, which is the limit. Revoke one first.")
    return PersonalToken.objects.create(user=user, name=name, digest=digest_of(secret)), secret


def revoke_token(user: User, token_id: int) -> None:
    if not PersonalToken.objects.filter(user=user, pk=token_id).update(revoked_at=timezone.now()):
        raise Http404


def user_of_token(secret: str) -> User | None:
    token = PersonalToken.live().select_related("user").filter(digest=digest_of(secret), user__is_active=True).first()
    if token is None:
        return None
    now = timezone.now()
    # Recording every use would make each read wait for SQLite's one write lock.
    if token.last_used_at is None or now - token.last_used_at > _USE_RECORDED_EVERY:
        PersonalToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return token.user
