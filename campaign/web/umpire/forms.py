"""The form that sets up a one-off hunt, and the reading of an action's small form."""

from typing import Any
from uuid import uuid4

import msgspec
from django import forms
from django.http import QueryDict

from spacebattle.modules.subships.contests import QUALITIES
from spacebattle.umpire.actions import Action, Deal
from spacebattle.umpire.hunt import MOST_HULLS, Fleet, Hull, Roster, told_apart
from tabletop.errors import InputError

_LINES_SHOWN = 3
_MOST_LINES = 30
_ACTION_FIELDS = ("action", "token", "searcher", "subship", "crew_quality", "dummy", "beside", "ship", "present")


class _ShipsForm(forms.Form):
    name = forms.CharField(label="Ship", max_length=80, required=False)
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_HULLS, initial=1, required=False)
    mass = forms.IntegerField(label="MASS", min_value=1, max_value=1000, required=False)
    crew_quality = forms.TypedChoiceField(
        label="Crew", coerce=int, choices=[(die, f"d{die}") for die in QUALITIES], initial=8, required=False
    )
    subship = forms.BooleanField(label="Subship", required=False)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("name") and given.get("mass") is None and "mass" not in self.errors:
            self.add_error("mass", "Give its MASS.")
        if not given.get("name") and (given.get("mass") or given.get("subship")) and "name" not in self.errors:
            self.add_error("name", "Give it a name.")


_Ships = forms.formset_factory(_ShipsForm, extra=_LINES_SHOWN, max_num=_MOST_LINES, validate_max=True)


class HuntForm(forms.Form):
    hunt_id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    first = forms.CharField(label="First side", max_length=80, initial="Raiders")
    second = forms.CharField(label="Second side", max_length=80, initial="Convoy")
    tokens = forms.ChoiceField(
        label="Tokens",
        widget=forms.RadioSelect,
        initial="everywhere",
        choices=[
            ("everywhere", "Everywhere: one token is the ship, and only its owner knows which"),
            ("silent-hunter", "Silent hunter: any token may turn out to be the ship"),
        ],
    )
    fire_localises = forms.BooleanField(label="Firing gives a subship away", required=False)
    battle_file = forms.FileField(
        label="Or use a battle file", required=False, help_text="It gives both sides, and the rules, in place of these."
    )

    def __init__(self, data: QueryDict | None = None, files: Any = None) -> None:
        super().__init__(data, files, label_suffix="")
        self.sides = [
            (self[name], _Ships(data, prefix=name, form_kwargs={"label_suffix": ""})) for name in ("first", "second")
        ]

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(ships.is_valid() for _, ships in self.sides)])

    def roster(self) -> Roster:
        first, second = (_fleet(self.cleaned_data[name.name], ships.cleaned_data) for name, ships in self.sides)
        given = self.cleaned_data
        return Roster(sides=(first, second), tokens=given["tokens"], fire_localises=given["fire_localises"])


def with_more_lines(data: QueryDict) -> QueryDict:
    """The form as it was sent, with more blank lines for the side that asked."""
    more, side = data.copy(), data.get("more-lines")
    shown = data.get(f"{side}-TOTAL_FORMS", "")
    count = int(shown) if shown.isdecimal() and len(shown) < 4 else 0
    total = min(count + _LINES_SHOWN, _MOST_LINES)
    more[f"{side}-TOTAL_FORMS"] = str(total)
    for number in range(count, total):
        more[f"{side}-{number}-count"], more[f"{side}-{number}-crew_quality"] = "1", "8"
    return more


def _fleet(name: str, lines: list[dict[str, Any]]) -> Fleet:
    ships = [line for line in lines if line.get("name") for _ in range(line["count"] or 1)]
    if not 1 <= len(ships) <= MOST_HULLS:
        raise InputError(f"{name} must have from 1 to {MOST_HULLS} ships, not {len(ships)}.")
    hulls = tuple(
        Hull(name=own_name, mass=line["mass"], crew_quality=line["crew_quality"] or 8, subship=line["subship"])
        for line, own_name in zip(ships, told_apart([line["name"] for line in ships]), strict=True)
    )
    return Fleet(name=name, hulls=hulls)


def read_action(data: QueryDict) -> tuple[Action, int]:
    """The action, and the length of the log that it was chosen on."""
    try:
        seen = msgspec.convert(data.get("seen"), int, strict=False)
        if data.get("action") == "deal":
            return _deal(data), seen
        fields = {name: data[name] for name in _ACTION_FIELDS if data.get(name)}
        action: Action = msgspec.convert(fields, Action, strict=False)
    except msgspec.ValidationError as error:
        raise InputError("Make every choice that the action asks for, then try again.") from error
    return action, seen


def _deal(data: QueryDict) -> Deal:
    packs: dict[str, tuple[str, ...]] = {}
    for ship, label in zip(data.getlist("subship"), data.getlist("wolfpack"), strict=False):
        if label:
            packs[label] = (*packs.get(label, ()), ship)
    return Deal(wolfpacks=tuple(packs.values()))
