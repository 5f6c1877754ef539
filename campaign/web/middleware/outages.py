"""What the site answers while it cannot work: with a full disk, or during a restore."""

import sys
from collections.abc import Callable
from pathlib import Path
from time import monotonic

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.models.campaigns import Campaign
from campaign.services import disk, restoring

_Handler = Callable[[HttpRequest], HttpResponseBase]

_FULL = "The site's disk is full, so that was not saved. Tell whoever runs the site, then try again."
_RESTORING = (
    "The site is being restored from a backup. Try again in a minute. "
    "If this lasts, whoever runs the site must run the restore again."
)
_SECONDS_REMEMBERED = 60
_full_until = 0.0
"""A failed write is all that shows a quota, or a full disk on the database's own machine."""


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    trouble = _trouble()
    return HttpResponse(f"{trouble or 'ok'}\n", content_type="text/plain", status=503 if trouble else 200)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which is called while the error is being handled."""
    global _full_until
    if not disk.was_full(sys.exception()):
        return defaults.server_error(request)
    _full_until = monotonic() + _SECONDS_REMEMBERED
    return _unavailable(request, _FULL)


def closed_during_restore(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        return _unavailable(request, _RESTORING) if restoring.is_under_way() else get_response(request)

    return middleware


def _trouble() -> str:
    folders = [settings.HOME]
    if connection.vendor == "sqlite":
        folders.append(Path(connection.settings_dict["NAME"]).parent)
    if monotonic() < _full_until or any(map(disk.is_nearly_full, folders)):
        return disk.FULL
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return "the database is not ready"
    return ""


def _unavailable(request: HttpRequest, cause: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": "unavailable", "message": cause, "place": ""}, status=503)
    if "text/html" not in request.headers.get("Accept", ""):
        return HttpResponse(cause, content_type="text/plain; charset=utf-8", status=503)
    page = render_to_string("site/refusal.html", {"heading": "The site is not available", "cause": cause})
    return HttpResponse(page, status=503)
