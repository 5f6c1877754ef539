"""Reading the operator's environment variables, so that a mistake in one is refused by its name."""

import os
import warnings
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from spacebattle.errors import InputError

_DATABASES = ("django.db.backends.postgresql", "django.db.backends.sqlite3")
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_LONGEST_WAIT = 24 * 3600


def text(name: str, default: str = "") -> str:
    """A variable that is set but empty, as Compose leaves an unused one, counts as unset."""
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    return text(name).lower() in environ.Env.BOOLEAN_TRUE_STRINGS


def seconds(name: str, default: float) -> float:
    try:
        value = float(text(name) or default)
    except ValueError:
        value = 0
    if not 0 < value <= _LONGEST_WAIT:
        raise InputError(f'"{text(name)}" is not a number of seconds above 0 and up to {_LONGEST_WAIT}', place=name)
    return value


def log_level(name: str) -> str:
    level = text(name, "WARNING").upper()
    if level not in _LOG_LEVELS:
        raise InputError(f'"{text(name)}" is not one of {", ".join(_LOG_LEVELS)}', place=name)
    return level


def site_address(name: str, default: str) -> str:
    address = text(name, default).rstrip("/")
    if not _is_address(address, ("http", "https")) or not urlsplit(address).hostname or urlsplit(address).path:
        raise InputError(f'"{address}" is not an address such as https://campaign.example.org', place=name)
    return address


def redis_address(name: str) -> str:
    """Like the other addresses below it may hold a password, so a refusal does not quote it."""
    if text(name) and not _is_address(text(name), ("redis", "rediss")):
        raise InputError("is not an address such as redis://localhost:6379/0", place=name)
    return text(name)


def database(name: str) -> dict[str, Any] | None:
    if not text(name):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            found: dict[str, Any] = environ.Env.db_url_config(text(name))
    except (ValueError, ImproperlyConfigured):
        found = {}
    if found.get("ENGINE") not in _DATABASES or not found.get("NAME"):
        raise InputError("is not an address such as postgres://user:password@localhost/highground", place=name)
    return found


def mail_server(name: str) -> dict[str, Any]:
    try:
        found: dict[str, Any] = environ.Env.email_url_config(text(name, "dummymail://"))
    except (ValueError, ImproperlyConfigured):
        raise InputError("is not an address such as smtp+tls://user:password@example.org:587", place=name) from None
    return found


def _is_address(address: str, schemes: tuple[str, ...]) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in schemes and parts.port != 0
    except ValueError:
        return False
