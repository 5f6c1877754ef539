"""Who a browser is signed in as, and where they land."""

from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.urls import reverse

from campaign.models.campaigns import Seat
from campaign.models.users import User


def signed_in(request: HttpRequest) -> User:
    """The user of a view that requires signing in."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def start_session(request: HttpRequest, user: User) -> None:
    """Sign this browser in with no password. Another person's session is discarded."""
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def front_page(seat: Seat) -> str:
    """Where a campaign opens: at the desk for a referee, on the map for a player."""
    is_referee = seat.is_referee and seat.left_at is None
    return reverse("referee:desk" if is_referee else "play:map", args=[seat.campaign.slug])
