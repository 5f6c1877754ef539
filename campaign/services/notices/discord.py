"""Posting to a Discord webhook."""

import json
import re
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from django.conf import settings

from spacebattle.errors import InputError

_DISCORD = re.compile(
    r"https://((ptb|canary)\.)?discord(app)?\.com/api(/v\d+)?/webhooks/\d+/[\w-]+(\?thread_id=\d+)?", re.A
)
_PLAIN_PATH = re.compile(r"/[!-~]*")
_MARKUP = re.compile(r"([\\*_~`|<>#\[\]@-]|:(?=\S))")
_LONGEST_TEXT = 1600
_SUPPRESS_EMBEDS = 4
_TIMEOUT = 10


class WebhookError(Exception):
    """A failure that may pass. It never quotes the webhook's address."""


class _NoRedirects(HTTPRedirectHandler):
    """A redirect could lead to a host that `check_address` would refuse."""

    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


def check_address(url: str) -> None:
    """Refuse all but Discord's webhooks and the origins that the operator allows."""
    origins = [origin.rstrip("/") for origin in settings.WEBHOOK_ORIGINS]
    allowed = any(url.startswith(origin) and _PLAIN_PATH.fullmatch(url, len(origin)) for origin in origins)
    if not allowed and not _DISCORD.fullmatch(url):
        raise InputError(
            "That is not a Discord webhook's address. Copy it from the channel's settings, under Integrations. "
            "It starts with https://discord.com/api/webhooks/."
        )


def post(url: str, heading: str, text: str, link: str) -> None:
    """Send a message in which `heading` and `text` can neither format, link nor mention anyone."""
    check_address(url)  # The operator may have narrowed the list since it was saved.
    words = f"**{_escape(heading)}**\n{_escape(text)}"
    if len(words) > _LONGEST_TEXT:
        words = words[:_LONGEST_TEXT].rstrip("\\") + "…"
    message = {"content": f"{words}\n{link}", "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    headers = {"Content-Type": "application/json", "User-Agent": "High Ground"}
    try:
        build_opener(_NoRedirects).open(Request(url, json.dumps(message).encode(), headers), timeout=_TIMEOUT).close()
    except HTTPError as error:
        error.close()
        if error.code == HTTPStatus.TOO_MANY_REQUESTS or error.code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise WebhookError(f"the webhook answered {error.code}") from None
        raise InputError(f"The webhook answered {error.code}. It may have been deleted: set a new one.") from None
    except (OSError, HTTPException):
        raise WebhookError("the webhook could not be reached") from None


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\1", " ".join(text.split()))
