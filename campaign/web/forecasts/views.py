"""Asking for a forecast in a campaign, and following any forecast to its end."""

from collections import Counter
from contextlib import suppress
from urllib.parse import urlencode
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.models.forecasts import StoredForecast
from campaign.models.users import User
from campaign.services.access import Access, access_to
from campaign.services.forecasts import forecasts
from campaign.services.forecasts.forecast_runs import matchup_of, tally_of
from campaign.strategy.forecasts.guesses import BASES
from campaign.strategy.forecasts.matchups import system_in
from campaign.strategy.forecasts.questions import ForecastQuestion
from campaign.strategy.view import FactionView
from campaign.web.forecasts import plots
from campaign.web.forecasts.forms import QuestionForm, with_more_lines
from campaign.web.refusals import sentence
from tabletop.errors import InputError

LISTED = 10
_ENDINGS = {
    "broke off": "the loser broke off",
    "withdrew": "the loser left space",
    "destroyed": "the loser lost every ship",
    "no ships left": "neither side had a ship left",
}


@login_required
@require_http_methods(["GET", "POST"])
def ask(request: HttpRequest, slug: str) -> HttpResponse:
    access = access_to(request.user, slug)
    earlier = _earlier_question(access, request.GET.get("like", ""))
    faction = forecasts.asking_faction(access, earlier.faction if earlier else request.GET.get("faction"))
    view = forecasts.as_ordered(access, faction)
    system = system_in(view, earlier.system if earlier else request.GET.get("system") or _likely_system(view))
    shown = {"system": system.id, "faction": faction}
    chosen = {name: request.POST.get(name) or value for name, value in shown.items()}
    if chosen != shown or "look" in request.POST:
        # The fleets and the guess that were sent are for another place than the list now shows.
        return redirect(f"{request.path}?{urlencode(chosen)}")
    wants_lines = "more-lines" in request.POST
    form = QuestionForm(with_more_lines(request.POST) if wants_lines else request.POST or None, view, system, earlier)
    refusal = ""
    if request.method == "POST":
        question = form.question(true_forces="true-forces" in request.POST)
        try:
            if question is None:
                raise InputError("Some entries need correcting; they are marked below.")
            if not wants_lines:
                forecast = forecasts.forecast_in_campaign(access, question, form.cleaned_data["forecast_id"])
                return redirect("forecasts:campaign-forecast", slug, forecast.id)
        except InputError as error:
            refusal = sentence(error, placed=False)
    context = {
        "access": access,
        "view": view,
        "system": system,
        "systems": sorted(view.starmap.systems, key=lambda one: one.name),
        "form": form,
        "sighted": [(view.factions[fleet.faction], fleet) for fleet in form.known.fleets],
        "refusal": refusal,
        "earlier": forecasts.campaign_forecasts(access)[:LISTED],
    }
    return render(request, "forecasts/ask.html", context, status=400 if refusal else 200)


@login_required
@require_http_methods(["GET", "POST"])
def campaign_forecast(request: HttpRequest, slug: str, forecast_id: UUID) -> HttpResponse:
    access = access_to(request.user, slug)
    forecast = forecasts.find_forecast(forecasts.campaign_forecasts(access), forecast_id)
    return _follow(request, forecast, reverse("forecasts:campaign", args=[slug]), access)


@login_required
@require_http_methods(["GET", "POST"])
def one_off_forecast(request: HttpRequest, forecast_id: UUID) -> HttpResponse:
    assert isinstance(request.user, User)
    forecast = forecasts.find_forecast(forecasts.one_off_forecasts(request.user), forecast_id)
    return _follow(request, forecast, reverse("forecasts:new"), None)


def _earlier_question(access: Access, like: str) -> ForecastQuestion | None:
    with suppress(ValueError):
        return forecasts.question_of(forecasts.find_forecast(forecasts.campaign_forecasts(access), UUID(like)))
    return None


def _likely_system(view: FactionView) -> str:
    """Where the strongest enemy was last seen or, with none seen, where the most ships are bound."""
    bound = Counter(fleet.destination for fleet in view.fleets.values() if fleet.route for _ in fleet.ships)
    return max(
        view.starmap.by_id, key=lambda system: (sum(fleet.points for fleet in view.enemies_at(system)), bound[system])
    )


def _follow(request: HttpRequest, forecast: StoredForecast, asking_page: str, access: Access | None) -> HttpResponse:
    if request.method == "POST":
        if "delete" in request.POST:
            forecasts.delete_forecast(forecast)
            return redirect(asking_page)
        forecasts.stop_forecast(forecast)
        return redirect(request.path)
    context: dict[str, object] = {"access": access, "forecast": forecast, "asking_page": asking_page}
    is_running = forecast.status == StoredForecast.Status.RUNNING
    if request.headers.get("HX-Request") and not is_running:
        return HttpResponse(headers={"HX-Refresh": "true"})
    matchup, tally = matchup_of(forecast), tally_of(forecast)
    if tally:
        context["chances"] = plots.chance_bars(matchup, tally)
    if request.headers.get("HX-Request"):
        return render(request, "forecasts/progress.html", context)
    if tally and not is_running:
        context["sides"] = plots.side_plots(matchup, tally)
        context["length"] = plots.average("Turns fought", tally.battles.turns, 0)
        endings = Counter(tally.battles.reasons).most_common()
        context["reasons"] = [(_ENDINGS.get(reason, reason), runs) for reason, runs in endings]
    context["landing_zones"] = list(dict.fromkeys(landing.zone for landing in matchup.setup.sides[0].landings))
    context |= {"matchup": matchup, "guess": [(line, BASES[line.basis]) for line in matchup.guess]}
    return render(request, "forecasts/forecast.html", context)
