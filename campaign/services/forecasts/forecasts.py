"""Asking for the odds of a space battle, and who may read them."""

import secrets
from uuid import UUID

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.http import Http404

from campaign.models.forecasts import StoredForecast
from campaign.models.jobs import Job
from campaign.models.packing import pack, unwrap, wrap
from campaign.models.users import User
from campaign.services import jobs, repeats
from campaign.services.access import Access
from campaign.services.errors import StaleError
from campaign.services.forecasts.forecast_runs import enqueue_runs
from campaign.services.play.orders import orders_of
from campaign.services.throttles import FORECASTS
from campaign.services.views import view_of
from campaign.strategy.forecasts.matchups import Matchup, Suppositions, guessed_matchup, true_matchup
from campaign.strategy.forecasts.questions import MOST_RUNS, USUAL_RUNS, ForecastQuestion
from campaign.strategy.orders import planned_view
from campaign.strategy.view import FactionView
from spacebattle.battle import Battle
from spacebattle.setup import BattleSetup
from tabletop.errors import InputError

MOST_SHIPS = 100
"""Of ships and bases on one side, and again of squadrons."""
MOST_SHIP_RUNS = 100_000
"""Runs, times the ships and squadrons of both sides."""
MOST_TURNS = 100
MOST_RUNNING = 3
MOST_KEPT = 50
LARGEST_SEED = 999_999_999


def asking_faction(access: Access, faction: str | None = None) -> str:
    """The faction whose odds are wanted. A referee who plays none gets the first, unless they name one."""
    chosen = access.viewpoint(faction)
    if chosen is None:
        access.require_sight()
        return next(iter(access.campaign.faction_names))
    return chosen


def forecast_in_campaign(access: Access, question: ForecastQuestion, forecast_id: UUID | None = None) -> StoredForecast:
    """Start a forecast. Asking again with the same `forecast_id` and question gives the first one back."""
    faction = asking_faction(access, question.faction)
    if question.true_forces:
        access.require_sight()
    view = as_ordered(access, faction)
    strikes = [strike for strike in view.strikes.values() if strike.flying and strike.turn == view.turn]
    supposed = msgspec.convert(question, Suppositions, from_attributes=True)
    if question.true_forces:
        matchup = true_matchup(
            view_of(access, whole=True),
            faction,
            question.system,
            question.fleets,
            own_bases=question.own_bases,
            allies=question.allies,
            strikes=strikes,
            supposed=supposed,
            plan=view,
        )
    else:
        matchup = guessed_matchup(
            view,
            question.system,
            question.fleets,
            question.guess,
            own_bases=question.own_bases,
            allies=question.allies,
            strikes=strikes,
            supposed=supposed,
        )
    is_within_the_fog = faction == access.faction and not question.true_forces
    forecast = StoredForecast(
        id=repeats.id_for(
            access.user, forecast_id, access.user.forecasts.all(), access.campaign.pk, view.turn, question
        ),
        owner=access.user,
        campaign=access.campaign,
        faction=faction if is_within_the_fog else "",
        turn=view.turn,
        title=f"{matchup.setup.title} at {view.starmap.system(question.system).name}"[:300],
        question=wrap(msgspec.structs.replace(question, faction=faction)),
    )
    return _start(forecast, matchup, question.runs, None)


def as_ordered(access: Access, faction: str) -> FactionView:
    """A faction's view with the orders that it has written for the turn carried out, before anything moves."""
    return planned_view(view_of(access, faction), [written.order for written in orders_of(access, faction)])


def forecast_one_off(
    owner: User,
    setup: BattleSetup,
    runs: int | None = None,
    *,
    seed: int | None = None,
    forecast_id: UUID | None = None,
    choices: str = "",
) -> StoredForecast:
    """Start a forecast outside any campaign. With one seed it fights the same battles as the `forecast` command."""
    forecast_id = repeats.id_for(owner, forecast_id, owner.forecasts.all(), setup, runs, seed)
    forecast = StoredForecast(id=forecast_id, owner=owner, title=setup.title, choices=choices)
    return _start(forecast, Matchup.of(setup), runs, seed)


def campaign_forecasts(access: Access) -> QuerySet[StoredForecast]:
    """Their faction's forecasts and, while they see all, those that they made from behind the fog."""
    readable = Q(faction=access.faction) if access.faction else Q(pk=None)
    if access.sees_all:
        readable |= Q(faction="", owner=access.user)
    return access.campaign.forecasts.filter(readable).select_related("job").defer("matchup", "tally")


def one_off_forecasts(owner: User) -> QuerySet[StoredForecast]:
    return owner.forecasts.filter(campaign=None).select_related("job").defer("matchup", "tally")


def find_forecast(readable: QuerySet[StoredForecast], forecast_id: UUID) -> StoredForecast:
    forecast = readable.defer(None).filter(id=forecast_id).first()
    if forecast is None:
        raise Http404
    return forecast


def question_of(forecast: StoredForecast) -> ForecastQuestion:
    question: ForecastQuestion = unwrap(forecast.question, ForecastQuestion)
    return question


def stop_forecast(forecast: StoredForecast) -> None:
    """Fight no more runs, and keep the odds so far."""
    unfinished = Job.objects.filter(status__in=Job.UNFINISHED, payload__forecast=str(forecast.id))
    while unfinished.exists():  # a job that finishes just as it is cancelled has queued the next
        jobs.cancel(unfinished)


def delete_forecast(forecast: StoredForecast) -> None:
    """A job that was waiting for it finds nothing to do."""
    forecast.delete()


def _start(forecast: StoredForecast, matchup: Matchup, runs: int | None, seed: int | None) -> StoredForecast:
    if earlier := _same_request(forecast):
        return earlier
    forecast.runs = USUAL_RUNS if runs is None else runs
    _check_limits(matchup.setup, forecast.runs)
    own = forecast.owner.forecasts
    if own.filter(job__status__in=Job.UNFINISHED).count() >= MOST_RUNNING:
        raise StaleError(f"You have {MOST_RUNNING} forecasts running. Wait for one to finish, or stop it.")
    FORECASTS.spend(forecast.owner.pk)
    Battle(matchup.setup, 0, record=False)  # refuses a set-up that cannot be fought, before any job is made
    forecast.matchup = pack(matchup)
    forecast.seed = secrets.randbelow(LARGEST_SEED) if seed is None else seed
    try:
        with transaction.atomic():
            forecast.save(force_insert=True)
            enqueue_runs(forecast, stop_early=runs is None)
            own.filter(id__in=list(own.values_list("id", flat=True)[MOST_KEPT:])).delete()
    except IntegrityError:
        if earlier := _same_request(forecast):
            return earlier
        raise StaleError("That forecast id is taken. Reload the page and try again.") from None
    return forecast


def _same_request(forecast: StoredForecast) -> StoredForecast | None:
    return forecast.owner.forecasts.filter(id=forecast.id, campaign=forecast.campaign, faction=forecast.faction).first()


def _check_limits(setup: BattleSetup, runs: int) -> None:
    if not 1 <= runs <= MOST_RUNS:
        raise InputError(f"must be from 1 to {MOST_RUNS:,}, not {runs:,}", place="runs")
    if setup.turn_limit > MOST_TURNS:
        raise InputError(f"a forecast fights battles of at most {MOST_TURNS} turns, not {setup.turn_limit}")
    for side in setup.sides:
        for what, count in (("ships", len(side.ships)), ("squadrons", len(side.squadrons))):
            if count > MOST_SHIPS:
                raise InputError(f"{side.name} has {count} {what}, and a forecast takes at most {MOST_SHIPS} a side")
    pieces = sum(len(side.ships) + len(side.squadrons) for side in setup.sides)
    if runs * pieces > MOST_SHIP_RUNS:
        most = MOST_SHIP_RUNS // pieces
        raise InputError(f"with {pieces} ships and squadrons, the limit is {most:,}", place="runs")
