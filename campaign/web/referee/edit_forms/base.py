"""An edit is asked for in two steps: what it is about, and then what to do, starting from how that thing stands."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar
from uuid import uuid4

import msgspec
from django import forms

from campaign.services.announcements import LONGEST_REASON
from campaign.strategy.edits import EDIT_KINDS, Edit
from campaign.strategy.view import FactionView
from campaign.web.referee.edit_forms.pickers import Choice, Grouped
from campaign.web.sending.editing import Entry, entries_of
from tabletop.documents import convert

Fields = dict[str, forms.Field]


@dataclass(frozen=True)
class Subject:
    """The edit's `field` that says what it is about, and what can be chosen for it."""

    field: str
    label: str
    choices: Callable[[FactionView], Grouped | list[Choice]]
    when_none: str = "There is nothing in the campaign that this could apply to just now."


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=LONGEST_REASON, help_text="The factions concerned will read it.")
    turn = forms.IntegerField(widget=forms.HiddenInput)
    timeline = forms.IntegerField(widget=forms.HiddenInput)
    token = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)


class EditForm(forms.Form):
    kind: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    subject: ClassVar[Subject | None] = None

    def __init__(self, data: Any, view: FactionView, about: str) -> None:
        super().__init__(data, label_suffix="")
        self.view, self.about = view, about
        self.fields.update(self.ask())

    def ask(self) -> Fields:
        return {}

    def entries(self) -> list[Entry]:
        return list(entries_of(self))

    def answers(self) -> dict[str, Any]:
        """The edit's fields, but for its subject."""
        return dict(self.cleaned_data)

    def edit(self) -> Edit:
        about = {self.subject.field: self.about} if self.subject else {}
        document = msgspec.json.decode(msgspec.json.encode({"kind": self.kind, **about, **self.answers()}))
        return convert(document, EDIT_KINDS[self.kind])


def one_of(label: str, choices: Grouped | list[Choice], *, initial: object = None, blank: str = "") -> forms.Field:
    """With a `blank`, that choice reads as None."""
    options: list[Any] = [("", blank), *choices] if blank else list(choices)
    return forms.TypedChoiceField(label=label, choices=options, initial=initial, required=not blank, empty_value=None)


def named(names: Iterable[str]) -> list[Choice]:
    return [(name, name) for name in sorted(names)]


def optional_name() -> forms.Field:
    return forms.CharField(required=False, help_text="Leave it empty to have one made up.")
