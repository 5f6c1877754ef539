"""How the campaign is run: deadlines, battles, blind mode and the Discord channel."""

from typing import Any, get_args
from zoneinfo import available_timezones

import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from msgspec import inspect

from campaign.models.campaigns import Mode
from campaign.services import campaigns
from campaign.services.access import Access
from campaign.services.campaigns import RunningOptions
from campaign.services.notices import subscriptions
from campaign.services.play.deadlines import Weekday
from campaign.web.referee.guards import pressed, referee_view
from campaign.web.refusals import sentence
from campaign.web.sending.editing import FormEditing, entries_of
from tabletop.errors import InputError

_SECTIONS = {
    "Deadlines": (
        *("turn_days", "deadline_day", "deadline_time", "time_zone"),
        *("resolves_when_ready", "reminder_hours", "grace_hours"),
    ),
    "Battles": ("space_mode", "ground_mode", "waits_for_battles", "overdue_days"),
    "Game night": ("night_day", "night_time", "night_tables", "night_hours"),
}
_CHOICES = [
    *Mode.choices,
    ("any", "Any day"),
    ("none", "None: each battle has its own date"),
    *((day, day.capitalize()) for day in get_args(Weekday)),
]


class _OptionsForm(forms.Form):
    name = forms.CharField(label="Name", max_length=campaigns.LONGEST_NAME)

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        for option in msgspec.structs.fields(RunningOptions):
            self.fields[option.name] = _field(inspect.type_info(option.type))
        for name in ("deadline_time", "night_time"):
            self.fields[name].widget = forms.TimeInput({"type": "time"})
        self.fields["time_zone"].widget.attrs["list"] = "time-zones"

    def sections(self) -> dict[str, list[forms.BoundField]]:
        placed = {name for names in _SECTIONS.values() for name in names}
        sections = {**_SECTIONS, "The campaign": tuple(name for name in self.fields if name not in placed)}
        return {title: [self[name] for name in names] for title, names in sections.items()}


class _Webhook(forms.Form):
    url = forms.CharField(max_length=subscriptions.LONGEST_WEBHOOK)


def _field(setting: inspect.Type) -> forms.Field:
    assert isinstance(setting, inspect.Metadata) and setting.extra_json_schema
    words = {"label": setting.extra_json_schema["title"], "help_text": setting.extra_json_schema["description"]}
    match setting.type:
        case inspect.BoolType():
            return forms.BooleanField(required=False, **words)
        case inspect.IntType(ge=least, le=most):
            return forms.IntegerField(min_value=least, max_value=most, **words)
        case inspect.LiteralType(values=values):
            return forms.ChoiceField(choices=[choice for choice in _CHOICES if choice[0] in values], **words)
    return forms.CharField(**words)


@referee_view
def options(request: HttpRequest, access: Access) -> HttpResponse:
    campaign = access.campaign

    def options_form(data: Any) -> _OptionsForm:
        return _OptionsForm(
            data, {"name": campaign.name, **msgspec.structs.asdict(campaigns.running_options(campaign))}
        )

    editing = FormEditing(request, lambda: entries_of(options_form(None)))
    form = options_form(editing.data)
    if form.is_valid():
        chosen = dict(form.cleaned_data)
        name = chosen.pop("name")
        try:
            with editing.saving(campaign):
                changed = campaigns.configure(access, RunningOptions(**chosen), name=name)
        except InputError as error:
            form.add_error(error.place if error.place in form.fields else None, sentence(error, placed=False))
        else:
            messages.success(request, "The options are saved." if changed else "Nothing changed.")
            return redirect("referee:desk", campaign.slug)
    context = {
        "access": access,
        "form": form,
        "editing": editing,
        "time_zones": sorted(available_timezones()),
        "has_webhook": subscriptions.has_webhook(campaign),
    }
    return render(request, "referee/options.html", context)


@referee_view
@require_POST
def set_webhook(request: HttpRequest, access: Access) -> HttpResponse:
    subscriptions.set_webhook(access, pressed(_Webhook, request)["url"])
    messages.success(request, "A greeting is on its way to the channel. If it fails, the desk will say why.")
    return redirect("referee:options", access.campaign.slug)


@referee_view
@require_POST
def remove_webhook(request: HttpRequest, access: Access) -> HttpResponse:
    subscriptions.remove_webhook(access)
    return redirect("referee:options", access.campaign.slug)
