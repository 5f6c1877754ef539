"""One press is one action, whichever form it sends.

Django masks the CSRF token afresh each time that it draws a page, so the token says which drawing a form came from,
and no form has to do anything to be covered.
"""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from time import sleep, time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import Resolver404, resolve
from django.utils.crypto import salted_hmac

SECOND_TAP_SECONDS = 0.5
_REPLY_KEPT_SECONDS = 10
_LONGEST_WAIT_SECONDS = 60
_LARGEST_KEPT_REPLY = 1_000_000

_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
_TOKEN = "csrfmiddlewaretoken"
_REDRAWN_FIELDS = frozenset({_TOKEN, "next", "turn", "timeline", "seen", "revision", "as_drawn"})
_REDRAWN_VALUE = re.compile(r"|true|false|[0-9a-f]{8}-[0-9a-f-]{27}|\d{4}-\d\d-\d\dT[\d:.]+\+00:00", re.IGNORECASE)
"""What a page changes by itself when it is drawn again: the state of a switch, an id, a moment."""
_IN_PLACE_OF = {"referee:resume": "referee:pause"}
"""Buttons that take each other's place, and have a route each."""


def drawing_of(request: HttpRequest) -> str:
    """Names the drawing of the page that a form was sent from. Empty if the request is no browser's form."""
    if request.method != "POST" or request.content_type not in _FORM_TYPES:
        return ""
    token = request.POST.get(_TOKEN) or request.headers.get("X-CSRFToken")
    return _keyed(_sender(request), token) if token else ""


def sending_of(request: HttpRequest) -> str:
    """Names this content, sent from this drawing. Nobody else can work it out, so it may seed a secret."""
    drawing = drawing_of(request)
    if not drawing:
        return ""
    return _keyed(drawing, request.get_full_path(), sorted(request.POST.lists()), _files(request), _target(request))


@dataclass(frozen=True)
class _Press:
    drawing: str
    sending: str
    button: str
    arrived: float

    def is_second_tap_after(self, first: "_Press") -> bool:
        """The first tap had the page drawn again, and this one fell on what had taken the button's place."""
        is_in_its_place = self.drawing != first.drawing and self.button == first.button
        return is_in_its_place and 0 <= self.arrived - first.arrived < SECOND_TAP_SECONDS


class RepeatMiddleware:
    """Answer a form that was just sent as it was answered then, and leave the page as it is on a second tap.

    It stands outside the sessions and messages, since a browser drops the first reply with its cookies. Only a
    browser's latest form is remembered, and briefly: later than that, `services.repeats` keeps a retry harmless.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        arrived = time()
        if request.path.startswith("/api/") or not (drawing := drawing_of(request)):
            return self._get_response(request)
        press, latest = _Press(drawing, sending_of(request), _button(request), arrived), f"press:{_sender(request)}"
        with _alone(press.sending):
            remembered: tuple[_Press, HttpResponse] | None = cache.get(latest)
            if remembered and remembered[0].sending == press.sending:
                return remembered[1]
            if remembered and press.is_second_tap_after(remembered[0]):
                return HttpResponse(status=HTTPStatus.NO_CONTENT)
            reply = self._get_response(request)
            if _can_be_given_again(reply):
                cache.set(latest, (press, _copy(reply)), _REPLY_KEPT_SECONDS)
            else:
                cache.delete(latest)
            return reply


@contextmanager
def _alone(sending: str) -> Iterator[None]:
    """Wait for the same form, if it is being dealt with."""
    key = f"sending:{sending}"
    while not cache.add(key, True, _LONGEST_WAIT_SECONDS):
        sleep(0.05)
    try:
        yield
    finally:
        cache.delete(key)


def _can_be_given_again(reply: HttpResponseBase) -> bool:
    is_small = isinstance(reply, HttpResponse) and len(reply.content) <= _LARGEST_KEPT_REPLY
    return is_small and reply.status_code < HTTPStatus.BAD_REQUEST


def _copy(reply: HttpResponseBase) -> HttpResponse:
    """Without the request and the template, which cannot be pickled."""
    assert isinstance(reply, HttpResponse)
    copy = HttpResponse(reply.content, status=reply.status_code, headers=dict(reply.headers))
    copy.cookies = reply.cookies
    return copy


def _button(request: HttpRequest) -> str:
    """The same for a page's buttons of one kind, such as every Undo, unless something else was entered with them."""
    try:
        route = resolve(request.path_info).view_name
    except Resolver404:
        route = request.path
    entered = sorted(
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in _REDRAWN_FIELDS and not _REDRAWN_VALUE.fullmatch(value)
    )
    page = request.headers.get("Referer", "").partition("?")[0]
    return _keyed(page, _IN_PLACE_OF.get(route, route), entered, _files(request), _target(request))


def _files(request: HttpRequest) -> list[tuple[str, str | None, str]]:
    digests = []
    for field, files in request.FILES.lists():
        for file in files:
            digest = hashlib.sha256()
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
            digests.append((field, file.name, digest.hexdigest()))
    return digests


def _target(request: HttpRequest) -> str | None:
    """One form can ask for a preview, and then be saved."""
    return request.headers.get("HX-Target")


def _sender(request: HttpRequest) -> str:
    return _keyed(request.COOKIES.get(settings.SESSION_COOKIE_NAME), request.COOKIES.get(settings.CSRF_COOKIE_NAME))


def _keyed(*parts: object) -> str:
    return salted_hmac("sending", ascii(parts), algorithm="sha256").hexdigest()
