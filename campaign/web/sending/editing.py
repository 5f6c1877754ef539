"""Forms that change something in place, which someone else may change while the page is open.

The page carries the values that it was drawn with. What the writer left alone takes its present value, and where both
changed one thing, nothing is saved until the writer has seen the other's.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from campaign.models.campaigns import Campaign
from campaign.services.errors import StaleError
from campaign.services.locks import locked
from campaign.web.sending.repeats import drawing_of
from tabletop.errors import InputError

_FIELD = "as_drawn"
_SAVE_REMEMBERED_SECONDS = 24 * 3600
_LONGEST_QUOTE = 200
_MOST_LISTED = 6


class _Drawn(msgspec.Struct):
    values: dict[str, Any]
    names: dict[str, str] = {}


class Editing:
    """`read` gives the present value of each part, by the words that a person knows it by.

    The template puts `{{ editing.field }}` in the form, and the view saves within `saving`.
    """

    def __init__(self, request: HttpRequest, read: Callable[[], Mapping[str, object]], *, is_sent: bool = True) -> None:
        self._request, self._read = request, read
        self._present = _plain(read())
        self._drawn = self._read_drawn() if is_sent else self._as_present()
        self._carried = self._drawn
        self._sent: dict[str, Any] = {}
        self._clashes: list[str] = []
        self._saves = f"saved:{drawing}" if (drawing := drawing_of(request)) else ""

    def merged(self, sent: Mapping[str, object]) -> dict[str, Any]:
        """What was sent, with what others have changed since. A part that is not there is left out."""
        self._sent = _plain(sent)
        # After Back, what this very page last saved is no change by someone else.
        before = cache.get(self._saves, self._drawn.values) if self._saves else self._drawn.values
        merged, theirs = {}, []
        for label in self._sent | self._present:
            was, mine, now = before.get(label), self._sent.get(label), self._present.get(label)
            if mine == was and now != was:
                theirs.append(label)
            elif was != now != mine:
                self._clashes.append(self._clash(label, mine, now))
            if (value := now if mine == was else mine) is not None:
                merged[label] = value
        if theirs:
            messages.info(self._request, f"Changed elsewhere while the page was open, and kept: {_listed(theirs)}.")
        self._carried = self._as_present()
        return merged

    @contextmanager
    def saving(self, campaign: Campaign | None = None) -> Iterator[None]:
        """Raises `StaleError` on a clash. With a `campaign`, nothing can come between the check and the save."""
        if self._clashes:
            raise StaleError(
                f"Nothing was saved, since this was changed elsewhere while the page was open. "
                f"{' '.join(self._clashes[:_MOST_LISTED])} Check it, then save again."
            )
        with locked(campaign) if campaign else nullcontext():
            if campaign and _plain(self._read()) != self._present:
                raise StaleError("Nothing was saved, since someone else saved at the same moment. Save again.")
            yield
        if self._saves:
            cache.set(self._saves, self._sent, _SAVE_REMEMBERED_SECONDS)

    @property
    def field(self) -> SafeString:
        carried = msgspec.json.encode(self._carried).decode()
        return format_html('<input type="hidden" name="{}" value="{}">', _FIELD, carried)

    def _as_present(self) -> _Drawn:
        return _Drawn(self._present)

    def _read_drawn(self) -> _Drawn:
        if _FIELD not in self._request.POST:
            return self._as_present()
        try:
            return msgspec.json.decode(str(self._request.POST[_FIELD]), type=_Drawn)
        except (msgspec.DecodeError, RecursionError):
            raise InputError("the form was damaged on its way; open the page again") from None

    def _clash(self, label: str, mine: Any, now: Any) -> str:
        if isinstance(now, dict | list) or isinstance(mine, dict | list) or now is None:
            return f"{label}: the page shows your version, which would replace the other."
        return f"{label} is now {_quoted(now)}, and you entered {_quoted(mine)}."


class Entry(msgspec.Struct, frozen=True):
    """One field of a form, with the `values` that a browser would send for it untouched."""

    label: str
    name: str
    values: list[str]
    choices: Mapping[str, str] = {}


def entries_of(form: forms.BaseForm, row: str = "") -> Iterator[Entry]:
    """Of an unbound form. `row` tells apart the forms of one page, and follows a row that has moved."""
    for bound in form.visible_fields():
        field, value = bound.field, bound.value()
        if field.disabled:
            continue
        if isinstance(field, forms.BooleanField):
            shown: Any = ["on"] if value else []
        else:
            shown = field.widget.format_value(value)
        label = field.widget.attrs.get("aria-label", bound.label)
        flat = (one for choice in getattr(field, "choices", ()) for one in _flattened(choice))
        values = _tidy(shown if isinstance(shown, list) else [shown])
        yield Entry(f"{row}: {label}" if row else str(label), bound.html_name, values, dict(flat))


class FormEditing(Editing):
    """`data` is what to bind the forms to: None unless they were sent, which `is_sent` can deny."""

    def __init__(self, request: HttpRequest, entries: Callable[[], Iterable[Entry]], *, is_sent: bool = True) -> None:
        self._entries: dict[str, Entry] = {}

        def read() -> dict[str, list[str]]:
            self._entries = _by_label(entries())
            return {label: entry.values for label, entry in self._entries.items()}

        super().__init__(request, read, is_sent=is_sent)
        self.data = self._merged_data(request.POST) if is_sent and request.method == "POST" else None

    @property
    def is_untouched(self) -> bool:
        return self._sent == self._drawn.values

    def _merged_data(self, posted: QueryDict) -> QueryDict:
        merged = self.merged({label: _tidy(posted.getlist(name)) for label, name in self._drawn.names.items()})
        data = posted.copy()
        for label, entry in self._entries.items():
            if self._drawn.names.get(label) != entry.name or merged.get(label) != self._sent.get(label):
                data.setlist(entry.name, merged.get(label, []))
        return data

    def _as_present(self) -> _Drawn:
        return _Drawn(self._present, {label: entry.name for label, entry in self._entries.items()})

    def _clash(self, label: str, mine: Any, now: Any) -> str:
        if now is None:
            return f"{label} is no longer there, and you entered {_quoted(', '.join(mine))}."
        return super()._clash(label, self._words(label, mine or []), self._words(label, now))

    def _words(self, label: str, values: list[str]) -> str:
        if len(values) > 1 and set(values) == {"on"}:
            return f"{len(values)} ticked"
        return ", ".join(self._entries[label].choices.get(value, value) for value in values)


def _by_label(entries: Iterable[Entry]) -> dict[str, Entry]:
    counts: Counter[str] = Counter()
    labelled = {}
    for entry in entries:
        counts[entry.label] += 1
        labelled[entry.label if counts[entry.label] == 1 else f"{entry.label} ({counts[entry.label]})"] = entry
    return labelled


def _flattened(choice: tuple[Any, Any]) -> list[tuple[str, str]]:
    group = choice[1] if isinstance(choice[1], list | tuple) else [choice]
    return [(str(value), str(label)) for value, label in group]


def _tidy(values: Iterable[object]) -> list[str]:
    """As a browser sends them, less what it changes by itself."""
    return sorted(filter(None, (str(value).replace("\r\n", "\n").strip() for value in values if value is not None)))


def _plain(values: Mapping[str, object]) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(values), type=dict[str, Any])


def _quoted(value: object) -> str:
    return "nothing" if value in (None, "") else f"“{Truncator(str(value)).chars(_LONGEST_QUOTE)}”"


def _listed(labels: list[str]) -> str:
    more = len(labels) - _MOST_LISTED
    return "; ".join(labels[:_MOST_LISTED]) + (f"; and {more} more" if more > 0 else "")
