"""The form of the tally page. Its fields follow from the side's briefing."""

from collections.abc import Iterator

from django import forms
from django.http import QueryDict
from msgspec.structs import asdict, replace

from campaign.services.ground.tallies import KeptTally
from groundbridge.briefing import BriefedUnit
from groundbridge.tally import LAST_TURN, Tally

_BODY_HITS_A_STEP = 5
_ACE_FATES = [("killed", "Killed"), ("escaped", "Survived and got away"), ("captured", "Survived and was captured")]


def _counter(label: str, least: int, most: int) -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric"})
    advice = dict.fromkeys(("invalid", "min_value", "max_value"), f"give a whole number from {least} to {most:,}.")
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=False, widget=widget, error_messages=advice
    )


class TallyForm(forms.Form):
    """Fields for units are numbered by their place in the briefing, since an id may hold any character."""

    revision = forms.IntegerField()

    def __init__(self, data: QueryDict | None, kept: KeptTally) -> None:
        super().__init__(data, initial=asdict(kept.tally), label_suffix="")
        self._kept = kept
        self.fields["turn"] = _counter("Game turn", 1, LAST_TURN)
        for place, one in enumerate(kept.briefing.fielded):
            self._add_unit(place, one)
        self._add_support()
        if kept.briefing.kind == "rescue":
            self.fields["holds_hostage"] = forms.BooleanField(required=False)
            self.fields["morale_failed"] = forms.BooleanField(required=False)
            self.fields["hostage_distance"] = forms.FloatField(
                label="Inches from the portal", min_value=0, max_value=250, required=False
            )

    def _add_unit(self, place: int, one: BriefedUnit) -> None:
        tally, unit = self._kept.tally, one.unit
        lost = tally.lost.get(unit.id, 0)
        if unit.type.kind == "hero":
            self.fields[f"lost-{place}"] = forms.BooleanField(required=False, initial=bool(lost))
            self.fields[f"captured-{place}"] = forms.BooleanField(required=False, initial=unit.id in tally.captured)
        else:
            self.fields[f"lost-{place}"] = _counter(unit.name, 0, unit.strength)
            self.initial[f"lost-{place}"] = lost
        if one.start or one.starts_off_table or unit.id in tally.waiting:
            self.fields[f"waiting-{place}"] = forms.BooleanField(required=False, initial=unit.id in tally.waiting)

    def _add_support(self) -> None:
        briefing = self._kept.briefing
        strikes = [
            (card.strike.id, f"{number}. {card.name}, {card.strike.squadron_name}{' (ace)' if card.ace else ''}")
            for number, card in enumerate(briefing.strikes, 1)
        ]
        self.fields["artillery_used"] = _counter("Artillery SGP used", 0, briefing.artillery_sgp)
        self.fields["strikes_flown"] = forms.MultipleChoiceField(
            choices=strikes, required=False, widget=forms.CheckboxSelectMultiple
        )
        self.fields["shot_down"] = forms.ChoiceField(
            label="Fighter shot down", choices=[("", "None"), *strikes], required=False
        )
        if any(card.ace for card in briefing.strikes):
            self.fields["ace"] = forms.ChoiceField(label="If it was the ace", choices=_ACE_FATES, required=False)

    def unit_rows(self) -> Iterator[dict[str, object]]:
        for place, one in enumerate(self._kept.briefing.fielded):
            present = [name for name in ("lost", "captured", "waiting") if f"{name}-{place}" in self.fields]
            design = one.unit.type
            yield {
                "briefed": one,
                "name": one.unit.name,
                "counts": "Body hits" if design.is_vehicle else "Droids lost" if design.droids else "Men lost",
                "step": _BODY_HITS_A_STEP if design.is_vehicle else 1,
                **{name: self[f"{name}-{place}"] for name in present},
            }

    def problems(self) -> list[str]:
        return [f"{self[name].label}: {errors[0]}" for name, errors in self.errors.items()]

    def tally(self) -> Tally:
        given = self.cleaned_data
        ids = dict(enumerate(one.unit.id for one in self._kept.briefing.fielded))
        return replace(
            self._kept.tally,
            turn=given["turn"] or 1,
            lost={unit: int(given[f"lost-{place}"]) for place, unit in ids.items() if given[f"lost-{place}"]},
            captured=tuple(unit for place, unit in ids.items() if given.get(f"captured-{place}")),
            waiting=tuple(unit for place, unit in ids.items() if given.get(f"waiting-{place}")),
            artillery_used=given["artillery_used"] or 0,
            strikes_flown=tuple(given["strikes_flown"]),
            shot_down=given["shot_down"] or None,
            ace=given.get("ace") or "killed",
            holds_hostage=given.get("holds_hostage", False),
            hostage_distance=given.get("hostage_distance"),
            morale_failed=given.get("morale_failed", False),
        )
