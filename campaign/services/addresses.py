"""Links that are meant for another person's browser."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

_THIS_COMPUTER = ("127.0.0.1", "localhost", "::1")


def shareable_link(request: HttpRequest, path: str) -> str:
    """A referee may be browsing on the server itself, so the site's public address comes first if it has one."""
    return request.build_absolute_uri(path) if is_local_link(settings.SITE_URL) else f"{settings.SITE_URL}{path}"


def is_local_link(link: str) -> bool:
    return urlsplit(link).hostname in _THIS_COMPUTER
