"""Links that are meant for another person's browser."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def shareable_link(request: HttpRequest, path: str) -> str:
    """A referee may be browsing on the server itself, so the site's public address comes first if it has one."""
    return request.build_absolute_uri(path) if is_local_link(settings.SITE_URL) else f"{settings.SITE_URL}{path}"


def is_local_link(link: str) -> bool:
    return is_loopback(urlsplit(link).hostname or "")


def is_private_site() -> bool:
    """Whether the site answers only to this computer's names for itself. One behind a proxy has a public name."""
    return is_local_link(settings.SITE_URL) and all(map(is_loopback, settings.FURTHER_HOSTS))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
