"""Routes. Each package in `campaign.web` and each module in `campaign.api` brings its own."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign import api, web
from campaign.models.campaigns import Campaign


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return HttpResponse("the database is not ready\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def _pages() -> list[URLResolver]:
    features = [f"campaign.web.{module.name}.urls" for module in iter_modules(web.__path__) if module.ispkg]
    return [path("", include(urls)) for urls in features if find_spec(urls)]


def _operations() -> list[URLPattern | URLResolver]:
    modules = [import_module(f"campaign.api.{module.name}") for module in iter_modules(api.__path__)]
    return [route for module in modules for route in getattr(module, "urlpatterns", [])]


urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", include((_operations(), "api"))),
    *_pages(),
]
handler404 = "campaign.api.base.errors.not_found"
