"""Who a browser is signed in as, and where they land."""

from django.contrib.auth import SESSION_KEY, login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from campaign.models.campaigns import Seat
from campaign.models.users import User
from campaign.services.accounts.browsers import note_use


class BrowserMiddleware(MiddlewareMixin):
    """Keep the list of each person's browsers, by whichever door a session began or changed its key."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code >= 500 or not request.session.accessed:
            return response
        if isinstance(request.user, User) and request.session.get(SESSION_KEY) == str(request.user.pk):
            if request.session.session_key is None:  # It has just replaced another person's.
                request.session.save()
            note_use(request.user, str(request.session.session_key), request.headers.get("User-Agent", ""))
        return response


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
