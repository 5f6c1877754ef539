"""What a replay should draw because of an event, beyond where the pieces are."""

from typing import Any

from msgspec import Struct

_FATES = {"jumped": "jumped", "was-dummy": "dummy"}


class Fate(Struct, frozen=True, tag_field="kind", tag="fate"):
    """A ship is out of the battle: `destroyed`, `captured`, `jumped`, or found to be a `dummy`."""

    piece: str
    fate: str


class Tether(Struct, frozen=True, tag_field="kind", tag="tether"):
    """From now on a beam joins the piece to its holder. With no holder, it is free."""

    piece: str
    holder: str | None = None


class NewTrack(Struct, frozen=True, tag_field="kind", tag="new-track"):
    """The piece, or with none every piece, was put in its place and did not fly there."""

    piece: str | None = None


Cue = Fate | Tether | NewTrack


def standard_cues(event: dict[str, Any]) -> tuple[Cue, ...]:
    """Those of any battle. `event` is a log line's."""
    match event:
        case {"kind": "ship-lost", "ship": ship, "fate": fate}:
            return (Fate(ship, fate),)
        case {"kind": "ship", "ship": ship, "news": news} if news in _FATES:
            return (Fate(ship, _FATES[news]),)
    return ()
