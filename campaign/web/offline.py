"""The server's half of working with no signal. The device's half is in `static/offline/`."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from campaign.web.refusals import sentence
from tabletop.errors import InputError

_View = Callable[..., HttpResponse]
_WORKER = Path(__file__).parent.parent / "static" / "offline" / "worker.js"


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker sees only the addresses under its own, so it is served from the site's root."""
    return HttpResponse(_WORKER.read_bytes(), content_type="text/javascript; charset=utf-8")


def is_from_outbox(request: HttpRequest) -> bool:
    return "Outbox-Owner" in request.headers


def outbox_token(request: HttpRequest) -> UUID | None:
    """The same each time that a device tries to send the same thing."""
    try:
        return UUID(request.POST["outbox-token"]) if "outbox-token" in request.POST else None
    except ValueError:
        raise InputError("outbox-token is not a UUID") from None


def _refusal(cause: str, status: int = 409) -> HttpResponse:
    return JsonResponse({"outcome": "refused", "cause": cause}, status=status)


def takes_outbox(view: _View) -> _View:
    """Take what a device kept only from the person who entered it, and give each refusal in a form that it can show."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not is_from_outbox(request):
            return view(request, *args, **kwargs)
        if not request.user.is_authenticated or request.headers["Outbox-Owner"] != str(request.user.pk):
            return JsonResponse({"outcome": "signed-out"}, status=403)
        try:
            return view(request, *args, **kwargs)
        except InputError as error:
            return _refusal(sentence(error))
        except PermissionDenied as error:
            return _refusal(str(error) or "You may no longer do that.", 403)
        except Http404:
            return _refusal("This battle is gone, or you are no longer in it.", 404)

    return guarded
