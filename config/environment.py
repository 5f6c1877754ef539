"""Reading the operator's environment variables, so that a mistake in one is refused by its name."""

import os
import warnings
from importlib import import_module
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from tabletop.errors import InputError

_DATABASES = ("django.db.backends.postgresql", "django.db.backends.sqlite3")
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_LONGEST_WAIT = 24 * 3600
_STARTTLS_PORTS = (25, 587, 2525)
_NAMED_NETWORKS = {"localhost": ["127.0.0.1", "::1"], "*": ["0.0.0.0/0", "::/0"]}
_ESCAPING = "; in a password, write / as %2F, ? as %3F and # as %23"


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
    if text(name) and (not _is_address(text(name), ("redis", "rediss")) or _has_stray_at(text(name))):
        raise InputError(f"is not an address such as redis://localhost:6379/0{_ESCAPING}", place=name)
    return text(name)


def database(name: str) -> dict[str, Any] | None:
    if not text(name):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            found: dict[str, Any] = environ.Env.db_url_config(text(name))
    except (ValueError, ImproperlyConfigured):
        found = {}
    is_cut = found.get("ENGINE") == _DATABASES[0] and "@" in found["NAME"] and not found["USER"]
    if found.get("ENGINE") not in _DATABASES or not found.get("NAME") or is_cut:
        cause = f"is not an address such as postgres://user:password@localhost/highground{_ESCAPING}"
        raise InputError(cause, place=name)
    if found["ENGINE"] == _DATABASES[0]:
        _require_libpq(name)
    return found


def mail_server(name: str) -> dict[str, Any]:
    address = text(name, "dummymail://")
    refusal = InputError(f"is not an address such as smtp+tls://user:password@example.org:587{_ESCAPING}", place=name)
    try:
        found: dict[str, Any] = environ.Env.email_url_config(address)
    except (ValueError, ImproperlyConfigured):
        raise refusal from None
    parts = urlsplit(address)
    if parts.scheme.startswith("smtp") and (not parts.hostname or parts.path.strip("/") or _has_stray_at(address)):
        raise refusal
    if parts.scheme == "smtps" and parts.port not in _STARTTLS_PORTS:
        # RFC 8314 means TLS from the first byte, where django-environ would ask for STARTTLS.
        found |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return found


def networks(name: str, default: str) -> list[IPv4Network | IPv6Network]:
    listed = [each for word in words(name) or [default] for each in _NAMED_NETWORKS.get(word.lower(), [word])]
    try:
        return [ip_network(each, strict=False) for each in listed]
    except ValueError:
        cause = f'"{text(name)}" is not localhost, *, or addresses and ranges such as 10.0.0.5, 172.16.0.0/12'
        raise InputError(cause, place=name) from None


def _require_libpq(name: str) -> None:
    try:
        import_module("psycopg")
    except ImportError:
        cause = "needs PostgreSQL's client library; install its client programs, or `pip install psycopg[binary]`"
        raise InputError(cause, place=name) from None


def _has_stray_at(address: str) -> bool:
    """An unescaped /, ? or # ends the host's part early, and leaves the password's end and the real host after it."""
    parts = urlsplit(address)
    return "@" in parts.path + parts.fragment or ("@" in parts.query and "@" not in parts.netloc)


def _is_address(address: str, schemes: tuple[str, ...]) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in schemes and parts.port != 0
    except ValueError:
        return False
