"""Posting to a Discord webhook."""

import json
import re
from datetime import timedelta
from email.message import Message
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from importlib.metadata import version
from urllib.parse import urlsplit
from urllib.request import HTTPErrorProcessor, Request, build_opener

import msgspec
from django.conf import settings

from tabletop.errors import InputError

_OPTION = r"(thread_id=\d+|wait=\w+)"
_DISCORD = re.compile(
    rf"https://((ptb|canary)\.)?discord(app)?\.com/api(/v\d+)?/webhooks/\d+/[\w-]+(\?{_OPTION}(&{_OPTION})?)?", re.A
)
_PLAIN_PATH = re.compile(r"/[!-~]*")
_MARKUP = re.compile(r"([\\*_~`|<>#\[\]@-]|:(?=\S))")
_LONGEST_TEXT = 1600
_LONGEST_ANSWER = 16 * 1024
_LONGEST_EXPLANATION = 200
_LONGEST_PAUSE = timedelta(days=1)
_SUPPRESS_EMBEDS = 4
_TIMEOUT = 10


class WebhookError(Exception):
    """A failure that may pass. It never quotes the webhook's address."""


class _Complaint(msgspec.Struct):
    message: str


class Reply(msgspec.Struct, frozen=True):
    status: int
    pause: timedelta
    """How long the webhook is to be left alone."""
    explanation: str

    @property
    def is_gone(self) -> bool:
        """Discord restricts whoever goes on using a webhook that is deleted, or whose token is wrong."""
        return self.status in (HTTPStatus.NOT_FOUND, HTTPStatus.UNAUTHORIZED)

    def require_success(self) -> None:
        if self.status < HTTPStatus.MULTIPLE_CHOICES:
            return
        answered = f"answered {self.status} ({self.explanation})" if self.explanation else f"answered {self.status}"
        if self.status == HTTPStatus.TOO_MANY_REQUESTS or self.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise WebhookError(f"the webhook {answered}")
        if self.is_gone:
            raise InputError(f"The webhook {answered}. It was deleted, or its address is wrong: set a new one.")
        raise InputError(f"The webhook {answered}, and did not post the message.")


class _EveryStatus(HTTPErrorProcessor):
    """Hand back any answer as it is. A redirect could lead to a host that `check_address` would refuse."""

    def http_response(self, request: Request, response: HTTPResponse) -> HTTPResponse:
        return response

    https_response = http_response


def check_address(url: str) -> None:
    """Refuse all but Discord's webhooks and the origins that the operator allows."""
    origins = [origin.rstrip("/") for origin in settings.WEBHOOK_ORIGINS]
    allowed = any(url.startswith(origin) and _PLAIN_PATH.fullmatch(url, len(origin)) for origin in origins)
    if not allowed and not _DISCORD.fullmatch(url):
        raise InputError(
            "That is not a Discord webhook's address. Copy it from the channel's settings, under Integrations. "
            "It starts with https://discord.com/api/webhooks/."
        )


def post(url: str, heading: str, text: str, link: str) -> Reply:
    """Send a message in which `heading` and `text` can neither format, link nor mention anyone."""
    check_address(url)  # The operator may have narrowed the list since it was saved.
    words = f"**{_escape(heading)}**\n{_escape(text)}"
    if len(words) > _LONGEST_TEXT:
        words = words[:_LONGEST_TEXT].rstrip("\\") + "…"
    message = {"content": f"{words}\n{link}", "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    agent = f"DiscordBot ({settings.SITE_URL}, {version('high-ground')})"
    headers = {"Content-Type": "application/json", "User-Agent": agent}
    request = Request(_confirming(url), json.dumps(message).encode(), headers)
    try:
        with build_opener(_EveryStatus).open(request, timeout=_TIMEOUT) as answer:
            return Reply(answer.status, _pause(answer.headers), _explanation(answer.read(_LONGEST_ANSWER)))
    except (OSError, HTTPException):
        raise WebhookError("the webhook could not be reached") from None


def _confirming(url: str) -> str:
    """Without `wait`, Discord reports success even for a message that it does not save."""
    parts = urlsplit(url)
    query = [pair for pair in parts.query.split("&") if pair and not pair.startswith("wait=")]
    return parts._replace(query="&".join([*query, "wait=true"])).geturl()


def _pause(headers: Message) -> timedelta:
    is_spent = headers["X-RateLimit-Remaining"] == "0"
    seconds = headers["Retry-After"] or (headers["X-RateLimit-Reset-After"] if is_spent else None)
    try:
        return min(timedelta(seconds=float(seconds or 0)), _LONGEST_PAUSE)
    except (ValueError, OverflowError):
        return timedelta()


def _explanation(body: bytes) -> str:
    try:
        words = msgspec.json.decode(body, type=_Complaint).message
    except (msgspec.DecodeError, UnicodeDecodeError):
        return ""
    return words[:_LONGEST_EXPLANATION] if words.isprintable() else ""


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\1", " ".join(text.split()))
