"""A form that arrives after its session has gone is handed back, so that it can be sent after signing in."""

from http import HTTPStatus
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import is_valid_path, reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

_LONG_TEXT = 40


class UnsentMiddleware(MiddlewareMixin):
    """Keep the sign-in page from being taken for a reply, and a browser from being left at a button's address."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        onward = response.get("Location")
        if onward and onward.startswith(f"{reverse('accounts:login')}?next=") and _is_signed_out(request):
            if _is_from_a_script(request):
                return _plainly("You have been signed out.", HTTPStatus.UNAUTHORIZED)
            if _can_be_handed_back(request):
                return _hand_back(request, HTTPStatus.UNAUTHORIZED)
        is_browsing = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and is_browsing and request.resolver_match:
            return response if request.path.startswith("/api/") else redirect(_page_above(request.path))
        return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in changes the token, so this is how a form arrives from a page that was open before."""
    if _is_from_a_script(request):
        return _plainly("You have signed in again since this page was opened.", HTTPStatus.FORBIDDEN)
    if _can_be_handed_back(request):
        return _hand_back(request, HTTPStatus.FORBIDDEN)
    return render(request, "403_csrf.html", status=HTTPStatus.FORBIDDEN)


@require_safe
def session(request: HttpRequest) -> HttpResponse:
    """Who this browser is signed in as, and the token that its forms need now. `site/session.js` asks."""
    return JsonResponse({"user": request.user.get_username(), "token": get_token(request)})


def _is_signed_out(request: HttpRequest) -> bool:
    return hasattr(request, "user") and not request.user.is_authenticated


def _is_from_a_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers or "X-CSRFToken" in request.headers


def _can_be_handed_back(request: HttpRequest) -> bool:
    """Never another site's form, which a press here would pass off as ours, and never a password."""
    origin = request.headers.get("Origin", "")
    is_ours = bool(urlsplit(origin).netloc) and url_has_allowed_host_and_scheme(origin, {request.get_host()})
    return request.method == "POST" and is_ours and not any("password" in name for name in request.POST)


def _plainly(cause: str, status: int) -> HttpResponse:
    return HttpResponse(cause, content_type="text/plain; charset=utf-8", status=status)


def _hand_back(request: HttpRequest, status: int) -> HttpResponse:
    fields = [
        (name, value) for name, values in request.POST.lists() for value in values if name != "csrfmiddlewaretoken"
    ]
    context = {
        "fields": fields,
        "files": [(name, file.name) for name, files in request.FILES.lists() for file in files],
        "texts": [value for _, value in fields if len(value) > _LONG_TEXT and " " in value and value[0] not in "[{"],
    }
    return render(request, "site/unsent.html", context, status=status)


def _page_above(path: str) -> str:
    while path != "/":
        path = path.rstrip("/").rpartition("/")[0] + "/"
        if is_valid_path(path):
            break
    return path
