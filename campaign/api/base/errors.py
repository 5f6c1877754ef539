"""The one shape in which the API refuses."""

from http import HTTPStatus
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.defaults import page_not_found
from rest_framework.exceptions import APIException
from rest_framework.response import Response
from rest_framework.views import set_rollback

from campaign.services.access import SeatEndedError
from campaign.services.errors import StaleError
from campaign.services.throttles import ThrottledError
from tabletop.errors import InputError


class Refusal(msgspec.Struct, frozen=True):
    """Why a request was refused: a `code` for scripts, a `message` for people and, if known, the `place` at fault."""

    code: str
    message: str
    place: str = ""


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """DRF's exception handler. Any error not named here is a bug, and is left to become a 500."""
    match error:
        case ThrottledError():
            return _refuse(HTTPStatus.TOO_MANY_REQUESTS, "throttled", str(error), headers={"Retry-After": error.wait})
        case StaleError():
            return _refuse(HTTPStatus.CONFLICT, "stale", str(error), error.place)
        case InputError():
            return _refuse(HTTPStatus.BAD_REQUEST, "invalid", str(error), error.place)
        case SeatEndedError():
            return _refuse(HTTPStatus.NOT_FOUND, "not_found", str(error))
        case Http404():
            # One message for all, so that what is hidden cannot be told from what does not exist.
            return _refuse(HTTPStatus.NOT_FOUND, "not_found", "Not found.")
        case PermissionDenied():
            return _refuse(HTTPStatus.FORBIDDEN, "permission_denied", str(error) or "Your seat may not do that.")
        case RequestDataTooBig():
            return _refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", "The request's body is too large.")
        case APIException():
            challenge = getattr(error, "auth_header", None)
            headers = {"WWW-Authenticate": challenge} if challenge else {}
            return _refuse(error.status_code, error.default_code, str(error.detail), headers=headers)
    return None


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's `handler404`, so that an API address that matches no route is refused in the same shape."""
    if not request.path.startswith("/api/"):
        return page_not_found(request, exception)
    return JsonResponse(msgspec.structs.asdict(Refusal("not_found", "Not found.")), status=HTTPStatus.NOT_FOUND)


def _refuse(status: int, code: str, message: str, place: str = "", headers: dict[str, Any] | None = None) -> Response:
    set_rollback()
    return Response(msgspec.structs.asdict(Refusal(code, message, place)), status=status, headers=headers)
