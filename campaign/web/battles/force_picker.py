"""The fields that choose the forces of a battle outside any campaign.

A page makes a `ForcePicker`, includes `battles/force_picker.html` in a multipart form with it as `picker`, and
`battles/force_picker_head.html` in its head.
"""

from functools import cache
from typing import Any, TypedDict, cast, get_args

from django import forms
from django.http import HttpRequest, QueryDict
from msgspec.structs import replace

from campaign.services.shipyard.chosen_forces import (
    MOST_LINES,
    ChosenForce,
    ChosenForces,
    ForceLine,
    setup_for,
)
from campaign.services.shipyard.designs import shelf
from campaign.services.uploads import read_upload
from campaign.web.accounts.sessions import signed_in
from campaign.web.shipyard.listing import asked_edition, by_navy, edition_tabs
from spacebattle.catalogue import SUBSHIP
from spacebattle.construction import as_subship, price_ship
from spacebattle.files.battle_files import MAX_DISTANCE, MAX_SHIPS, MAX_TURNS
from spacebattle.ruleset import ModuleName, Ruleset
from spacebattle.scenarios import Switch, all_scenarios, load_battle_or_scenario, scenario_for, scenario_setup
from spacebattle.setup import BattleSetup
from spacebattle.ships.designs import ShipDesign, SquadronDesign
from tabletop.errors import InputError

_OPENING_FORCES = {
    "first": {"empire-victory-star-destroyer": 1, "empire-lancer-frigate": 2, "empire-tie-fighter": 1},
    "second": {"alliance-assault-frigate": 2, "alliance-corellian-corvette": 2, "alliance-x-wing": 1},
}
_TOKEN_MODES = {"everywhere": "One noted token is the ship", "silent-hunter": "Any token may be the ship"}
_SOURCES = {"designs": "Starter and library designs", "scenario": "A built-in scenario", "file": "A battle file"}


def _titled(names: list[str] | tuple[str, ...]) -> list[tuple[str, str]]:
    return [(name, name.replace("-", " ").capitalize()) for name in names]


@cache
def _scenario_sides() -> dict[str, list[str]]:
    return {one.name: [side.name for side in scenario_setup(one.name).sides] for one in all_scenarios()}


def _scenario_choices() -> list[tuple[str, str]]:
    return [
        (name, f"{title}: {' against '.join(_scenario_sides()[name])}")
        for name, title in _titled(list(_scenario_sides()))
    ]


def _switches() -> dict[Switch, list[str]]:
    """Each with the names of the scenarios that have it."""
    switches: dict[Switch, list[str]] = {}
    for scenario in all_scenarios():
        for switch in scenario.variants.switches if scenario.variants else ():
            switches.setdefault(switch, []).append(scenario.name)
    return switches


class _SourceForm(forms.Form):
    source = forms.ChoiceField(label="Forces from", choices=_SOURCES, initial="designs", widget=forms.RadioSelect)
    scenario = forms.ChoiceField(choices=_scenario_choices, required=False)
    scenario_ships = forms.FileField(
        label="Your own ships", required=False, help_text="Optional: Fleet Book designs named after the scenario's."
    )
    file = forms.FileField(label="Battle file", required=False, help_text="TOML or JSON. It names its own rules.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.switches = []
        for switch, scenarios in _switches().items():
            self.fields[f"no_{switch.name}"] = forms.BooleanField(label=f"No {switch.label.lower()}", required=False)
            self.switches.append((self[f"no_{switch.name}"], scenarios))


class _TermsForm(forms.Form):
    use_required_attribute = False

    first_name = forms.CharField(label="First side", max_length=60, initial="Empire")
    second_name = forms.CharField(label="Second side", max_length=60, initial="Alliance")
    modules = forms.MultipleChoiceField(
        choices=_titled(get_args(ModuleName)), required=False, widget=forms.CheckboxSelectMultiple
    )
    subship_tokens = forms.ChoiceField(choices=_TOKEN_MODES, required=False)
    vector_movement = forms.BooleanField(required=False)
    separation = forms.IntegerField(label="Inches apart", min_value=1, max_value=MAX_DISTANCE, initial=48)
    turn_limit = forms.IntegerField(min_value=1, max_value=MAX_TURNS, initial=30)


class _LineForm(forms.Form):
    design = forms.ChoiceField(required=False)
    count = forms.IntegerField(min_value=0, max_value=MAX_SHIPS, initial=1, required=False)
    subship = forms.BooleanField(required=False)
    crew_quality = forms.TypedChoiceField(
        choices=[(die, f"d{die}") for die in (6, 8, 10, 12)], coerce=int, initial=8, required=False
    )

    def __init__(self, *args: Any, designs: list[Any], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        cast(forms.ChoiceField, self.fields["design"]).choices = designs


_Lines = forms.formset_factory(_LineForm, extra=1, max_num=MOST_LINES, absolute_max=MOST_LINES, validate_max=True)


class _Prices(TypedDict):
    points: int
    is_ship: bool
    as_subship: int | None
    is_subship: bool


def _subship_points(design: ShipDesign, rules: Ruleset) -> int | None:
    """None if the design would not be legal with a cloak."""
    price = price_ship(as_subship(design), replace(rules, modules=("subships",)))
    return None if price.problems else price.points


def _prices(design: ShipDesign | SquadronDesign, points: int, rules: Ruleset) -> _Prices:
    if not isinstance(design, ShipDesign):
        return _Prices(points=points, is_ship=False, as_subship=None, is_subship=False)
    as_one = _subship_points(design, rules)
    return _Prices(points=points, is_ship=True, as_subship=as_one, is_subship=design.role == SUBSHIP)


class ForcePicker:
    """Bound if the request is a POST. The edition is the page's `?rules=`, and `?scenario=` chooses one.

    A GET shows the `earlier` choices, if it is given the `choices` of another picker.
    """

    def __init__(self, request: HttpRequest, earlier: str = "") -> None:
        self._user = signed_in(request)
        kept = QueryDict(earlier) if earlier else None
        self.edition = str(kept["rules"]) if kept else asked_edition(request)
        self.editions = edition_tabs(self.edition)["editions"]
        data, files = (request.POST, request.FILES) if request.method == "POST" else (kept, None)
        self._data = data
        asked = request.GET.get("scenario")
        self.source = _SourceForm(data, files, initial={"source": "scenario", "scenario": asked} if asked else None)
        self.terms = _TermsForm(data)
        self.scenarios = all_scenarios()
        self.takes_ships = [scenario.name for scenario in self.scenarios if scenario.variants]
        self.scenario_sides = _scenario_sides()
        self.prices: dict[str, _Prices] = {}
        choices = {"designs": self._design_choices()}
        self.sides = [
            (self.terms[f"{prefix}_name"], _Lines(data, prefix=prefix, initial=_initial(prefix), form_kwargs=choices))
            for prefix in _OPENING_FORCES
        ]

    @property
    def choices(self) -> str:
        """All that was sent but the files, as a query string."""
        sent = self._data.copy() if self._data else QueryDict(mutable=True)
        sent.pop("csrfmiddlewaretoken", None)
        sent["rules"] = self.edition
        return sent.urlencode()

    def setup(self) -> BattleSetup:
        """Raises `InputError` with what to show above the form."""
        _require_valid(self.source.is_valid())
        chosen = self.source.cleaned_data
        if chosen["source"] == "scenario":
            return self._scenario()
        if chosen["source"] == "designs":
            return setup_for(self._user, self._chosen_forces())
        if not chosen["file"]:
            raise InputError("Choose a battle file to upload.")
        return load_battle_or_scenario(read_upload(self._user, chosen["file"]), chosen["file"].name)

    def _scenario(self) -> BattleSetup:
        chosen = self.source.cleaned_data
        variants, file = scenario_for(chosen["scenario"]).variants, chosen["scenario_ships"]
        if variants is None:
            return scenario_setup(chosen["scenario"])
        options = variants.read(read_upload(self._user, file), file.name) if file else variants.default
        switches = {switch.name: not chosen[f"no_{switch.name}"] for switch in variants.switches}
        return variants.setup(variants.switched(options, switches))

    def _chosen_forces(self) -> ChosenForces:
        _require_valid(self.terms.is_valid() and all(lines.is_valid() for _, lines in self.sides))
        terms = self.terms.cleaned_data
        first, second = (
            ChosenForce(name=terms[name.name], lines=_filled(lines.cleaned_data)) for name, lines in self.sides
        )
        rules = Ruleset(
            edition=self.edition,
            modules=tuple(terms["modules"]),
            subship_tokens=terms["subship_tokens"] or "everywhere",
            vector_movement=terms["vector_movement"],
        )
        return ChosenForces(
            sides=(first, second), rules=rules, separation=terms["separation"], turn_limit=terms["turn_limit"]
        )

    def _design_choices(self) -> list[Any]:
        rules = Ruleset(edition=self.edition)
        groups: list[Any] = [("", "Add a design")]
        for title, entries in by_navy(shelf(self._user, self.edition), rules).items():
            for entry in entries:
                self.prices[entry.item.ref] = _prices(entry.item.design, entry.price.points, rules)
            if entries:
                labels = [(entry.item.ref, f"{entry.item.design.name} ({entry.price.points})") for entry in entries]
                groups.append((title, labels))
        return groups


def _initial(prefix: str) -> list[dict[str, Any]]:
    return [{"design": ref, "count": count} for ref, count in _OPENING_FORCES[prefix].items()]


def _filled(rows: list[dict[str, Any]]) -> tuple[ForceLine, ...]:
    filled = (row for row in rows if row.get("design") and row.get("count"))
    return tuple(ForceLine(**{name: value for name, value in row.items() if value != ""}) for row in filled)


def _require_valid(is_valid: bool) -> None:
    if not is_valid:
        raise InputError("Correct the fields marked below.")
