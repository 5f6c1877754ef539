"""What happens in a hunt for subships, and its wording."""

from typing import Literal

from spacebattle.events import Event
from spacebattle.wording import Names, called, describe

HuntNews = Literal[
    "search-succeeded",
    "search-failed",
    "contact-made",
    "contact-missed",
    "was-dummy",
    "revealed",
    "surfaced",
    "localised",
    "not-localised",
    "gave-itself-away",
    "dived",
    "held",
    "evading",
    "not-evading",
    "shuffled",
]


class HuntReport(Event, frozen=True, tag="hunt"):
    """`actor` and `subject` are each a side, a ship or a token, as the news has it."""

    news: HuntNews
    actor: str
    subject: str = ""


_NEWS = {
    "search-succeeded": "The {side} escorts get a fix on a token.",
    "search-failed": "The {side} escorts search, and find nothing.",
    "contact-made": "{actor} makes contact with {subject}.",
    "contact-missed": "{actor} searches for {subject}, and misses it.",
    "was-dummy": "{actor} is a dummy.",
    "revealed": "{actor} is {subject}.",
    "surfaced": "{subject} comes out from {actor} to attack.",
    "localised": "{actor} localises {subject}, which can now be attacked.",
    "not-localised": "{actor} fails to localise {subject}.",
    "gave-itself-away": "{actor} is localised by its own fire, and can now be attacked.",
    "dived": "{actor} breaks contact and becomes {subject}.",
    "held": "{actor} tries to break contact, but {subject} holds it.",
    "evading": "{actor} is out of the escorts' range, and may move a dummy.",
    "not-evading": "{actor} fails its roll to move a dummy.",
    "shuffled": "{actor} and {subject} are put down together, and shuffled.",
}


@describe.register
def _hunt(event: HuntReport, names: Names) -> str:
    return _NEWS[event.news].format(
        side=event.actor, actor=called(names, event.actor), subject=called(names, event.subject)
    )
