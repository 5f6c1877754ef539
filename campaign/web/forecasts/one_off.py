"""Asking for the odds of a battle outside any campaign."""

from contextlib import suppress
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign.models.forecasts import StoredForecast
from campaign.models.users import User
from campaign.services.forecasts import forecasts
from campaign.web.battles.force_picker import ForcePicker
from campaign.web.forecasts.forms import OneOffForm
from campaign.web.forecasts.views import LISTED
from campaign.web.refusals import sentence
from groundbridge.troops.survival import with_full_transports
from tabletop.errors import InputError


@login_required
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    choices = "" if request.POST else _earlier_choices(request.user, request.GET.get("like", ""))
    kept = QueryDict(choices)
    initial = {"full_transports": "full_transports" in kept, "runs": kept.get("runs")} if kept else None
    picker, form = ForcePicker(request, choices), OneOffForm(request.POST or None, initial=initial, label_suffix="")
    refusal = ""
    if request.method == "POST":
        try:
            return redirect("forecasts:forecast", _start(request.user, picker, form).id)
        except InputError as error:
            refusal = sentence(error)
    earlier = forecasts.one_off_forecasts(request.user)[:LISTED]
    context = {"picker": picker, "form": form, "refusal": refusal, "earlier": earlier}
    return render(request, "forecasts/new.html", context, status=400 if refusal else 200)


def _earlier_choices(owner: User, like: str) -> str:
    with suppress(ValueError):
        return forecasts.one_off_forecasts(owner).filter(id=UUID(like)).values_list("choices", flat=True).first() or ""
    return ""


def _start(owner: User, picker: ForcePicker, form: OneOffForm) -> StoredForecast:
    if not form.is_valid():
        raise InputError("Some entries need correcting; they are marked below.")
    setup, asked = picker.setup(), form.cleaned_data
    if asked["full_transports"]:
        setup = with_full_transports(setup)
    return forecasts.forecast_one_off(
        owner, setup, asked["runs"], forecast_id=asked["forecast_id"], choices=picker.choices
    )
