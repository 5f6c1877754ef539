"""The browsers that a person is signed in on, and signing them out from afar."""

from datetime import timedelta

from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from campaign.models.users import Browser, User

LINK_KEY = "sign-in-link"
"""Where a session keeps the id of the link that began it."""

_USE_RECORDED_EVERY = timedelta(hours=1)
# A browser also names those that it descends from, so the first match counts.
_PROGRAMS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "a Chromebook",
    "Macintosh": "a Mac",
    "Linux": "Linux",
}


def note_use(user: User, session_key: str, user_agent: str) -> None:
    """Recording every use would make each read wait for SQLite's one write lock."""
    now = timezone.now()
    if not Browser.objects.filter(session_key=session_key, last_seen_at__gt=now - _USE_RECORDED_EVERY).exists():
        seen = {"user": user, "device": _device(user_agent), "last_seen_at": now}
        if Browser.objects.update_or_create(session_key=session_key, defaults=seen)[1]:
            user.browsers.exclude(session_key__in=Session.objects.values("session_key")).delete()


def signed_in_browsers(user: User) -> list[Browser]:
    """The latest used first. Django keeps a session that a new password has ended, until it is next used."""
    password = user.get_session_auth_hash()
    live = [session.pk for session in _sessions(user) if session.get_decoded().get(HASH_SESSION_KEY) == password]
    return list(user.browsers.filter(session_key__in=live).order_by("-last_seen_at", "-pk"))


def sign_out(user: User, browser_id: int) -> None:
    browser = user.browsers.filter(pk=browser_id).first()
    if browser is None:
        raise Http404
    Session.objects.filter(pk=browser.session_key).delete()


def sign_out_all(user: User, *, but: str | None = None) -> None:
    """`but` is the key of a session to keep."""
    _sessions(user).exclude(pk=but or "").delete()


@transaction.atomic
def sign_out_link(user: User, link_id: int) -> None:
    """Sign out every browser that came in by that link."""
    for session in _sessions(user):
        if session.get_decoded().get(LINK_KEY) == link_id:
            session.delete()


def _sessions(user: User) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=user.browsers.values("session_key"), expire_date__gt=timezone.now())


def _device(user_agent: str) -> str:
    program = next((name for mark, name in _PROGRAMS.items() if mark in user_agent), "A browser")
    system = next((name for mark, name in _SYSTEMS.items() if mark in user_agent), None)
    return f"{program} on {system}" if system else program
