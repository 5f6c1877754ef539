from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import Http404
from django.urls import reverse
from msgspec.structs import replace

from campaign.models.forecasts import StoredForecast
from campaign.models.jobs import Job
from campaign.services import jobs, throttles
from campaign.services.errors import StaleError
from campaign.services.forecasts import forecast_runs, forecasts
from campaign.strategy.forecasts.guesses import GuessLine
from campaign.strategy.orders import Strike
from campaign.strategy.setup import building
from groundbridge.quick import resolve_boarding
from groundbridge.troops.units import total_sgp
from spacebattle.files.battle_files import load_battle
from spacebattle.forecast import forecast as fight_many
from spacebattle.ships.designs import Fitting, ShipDesign, SquadronDesign
from tabletop.errors import InputError
from tests.cast import small_world

DUEL = b"""
[[ships]]
name = "Cutter"
mass = 10
thrust = 2
systems = [{ type = "battery-b", arcs = "PFS" }]
[[sides]]
name = "<b>Left</b>"
ships = [{ design = "Cutter" }]
[[sides]]
name = "Right"
ships = [{ design = "Cutter" }]
"""


def question(cast, **changes):
    guess = (GuessLine(candidate="own/Cruiser", count=3),)
    asked = forecasts.ForecastQuestion(system="target", fleets=(cast.fleet("Spear").id,), guess=guess, runs=4)
    return replace(asked, **changes)


def fresh(forecast):
    return StoredForecast.objects.get(id=forecast.id)


@pytest.fixture
def one_run_a_job(monkeypatch):
    monkeypatch.setattr(jobs, "SECONDS_A_SLICE", 0)


@pytest.fixture
def user(make_user):
    return make_user("someone")


def test_jobs_give_the_same_odds_as_the_command_however_often_they_are_delivered(user, one_run_a_job):
    forecast = forecasts.forecast_one_off(user, load_battle(DUEL), 5, seed=7)
    for done in range(1, 6):
        job = jobs.run_next()
        Job.objects.filter(id=job.id).update(status=Job.Status.WAITING)
        jobs.run(job.id)
        assert fresh(forecast).runs_done == done
    assert (jobs.run_next(), fresh(forecast).status) == (None, "done")
    assert forecast_runs.tally_of(fresh(forecast)).battles == fight_many(
        load_battle(DUEL), 5, 7, boarding=resolve_boarding
    )


def test_with_no_number_of_runs_a_foregone_battle_stops_early_however_it_is_shared_out(user, one_run_a_job, run_jobs):
    rout = load_battle(DUEL.replace(b'design = "Cutter"', b'design = "Cutter", count = 4', 1))
    asked, unasked = forecasts.forecast_one_off(user, rout, 41, seed=7), forecasts.forecast_one_off(user, rout, seed=7)
    run_jobs()
    assert [(one.status, one.runs, one.runs_done) for one in map(fresh, (asked, unasked))] == [
        ("done", 41, 41),
        ("done", 40, 40),
    ]
    assert forecast_runs.tally_of(fresh(unasked)).battles == fight_many(
        rout, 200, 7, workers=2, stop_early=True, boarding=resolve_boarding
    )


def test_runs_go_to_the_background_queue(user, settings, monkeypatch, django_capture_on_commit_callbacks):
    queues, settings.DELIVERS_JOBS = [], True
    monkeypatch.setattr("config.celery.app.send_task", lambda *_, queue: queues.append(queue))
    with django_capture_on_commit_callbacks(execute=True):
        forecasts.forecast_one_off(user, load_battle(DUEL))
    assert queues == ["background"]


def test_stopping_keeps_the_odds_so_far(user, one_run_a_job, client_for):
    forecast = forecasts.forecast_one_off(user, load_battle(DUEL), 5)
    page, client = reverse("forecasts:forecast", args=[forecast.id]), client_for(user)
    jobs.run_next()
    assert '<progress id="progress" value="1" max="5">' in client.get(page, headers={"HX-Request": "true"}).text
    assert "Stopped after 1 of 5" in client.post(page, follow=True).text
    assert jobs.run_next() is None


def test_a_forecast_that_fails_says_why(user, client_for, monkeypatch):
    def refuse(*_, **__):
        raise InputError("the captain is lost")

    monkeypatch.setattr(forecast_runs, "run_chunk", refuse)
    page = reverse("forecasts:forecast", args=[forecasts.forecast_one_off(user, load_battle(DUEL)).id])
    jobs.run_next()
    assert "failed after 0 battles: the captain is lost" in client_for(user).get(page).text


def test_a_deleted_forecast_leaves_no_work(user, run_jobs):
    forecasts.delete_forecast(forecasts.forecast_one_off(user, load_battle(DUEL)))
    run_jobs()
    assert Job.objects.count() == 1


def test_the_limits_are_named(user):
    duel = load_battle(DUEL)
    with pytest.raises(InputError, match="from 1 to 2,000"):
        forecasts.forecast_one_off(user, duel, 2001)
    with pytest.raises(InputError, match="has 101 ships, and a forecast takes at most 100"):
        forecasts.forecast_one_off(user, load_battle(DUEL.replace(b'"Cutter" }', b'"Cutter", count = 101 }')), 1)
    with pytest.raises(InputError, match="with 200 ships and squadrons, the limit is 500"):
        forecasts.forecast_one_off(user, load_battle(DUEL.replace(b'"Cutter" }', b'"Cutter", count = 100 }')), 501)
    for _ in range(forecasts.MOST_RUNNING):
        forecasts.forecast_one_off(user, duel)
    with pytest.raises(StaleError, match="3 forecasts running"):
        forecasts.forecast_one_off(user, duel)


def test_forecasts_are_throttled(user, monkeypatch):
    monkeypatch.setattr(throttles, "time", lambda: 0)
    for _ in range(throttles.FORECASTS.allowed):
        throttles.FORECASTS.spend(user.pk)
    with pytest.raises(throttles.ThrottledError):
        forecasts.forecast_one_off(user, load_battle(DUEL))


def test_x19_the_troops_aboard_are_followed_through_every_run(cast, run_jobs):
    forecast = forecasts.forecast_in_campaign(cast.access(cast.player), question(cast))
    run_jobs()
    (troops,) = forecast_runs.tally_of(fresh(forecast)).troops
    assert (troops.side, troops.aboard) == ("Red", total_sgp(cast.fleet("Spear").troops))
    assert sum(troops.surviving.values()) == 4
    assert sum(left * runs for left, runs in troops.surviving.items()) == 4 * troops.aboard - troops.loads[0].lost


def test_a_players_forecast_never_loads_the_world(cast, run_jobs, monkeypatch):
    asked = question(cast)
    cast.view(cast.player)
    monkeypatch.setattr("campaign.services.views.load_world", None)
    forecast = forecasts.forecast_in_campaign(cast.access(cast.player), asked)
    run_jobs()
    assert fresh(forecast).status == "done"
    assert not cast.campaign.jobs.filter(kind="forecast").exists()


def test_a_player_cannot_ask_from_behind_the_fog(cast):
    access = cast.access(cast.player)
    with pytest.raises(PermissionDenied):
        forecasts.forecast_in_campaign(access, question(cast, true_forces=True))
    with pytest.raises(Http404):
        forecasts.forecast_in_campaign(access, question(cast, faction="blue"))
    with pytest.raises(InputError, match="you have no fleet"):
        forecasts.forecast_in_campaign(access, question(cast, fleets=(cast.fleet("Picket").id,)))


def test_the_true_forces_stay_with_the_referee_who_asked(cast):
    forecast = forecasts.forecast_in_campaign(
        cast.access(cast.referee), question(cast, faction="red", true_forces=True)
    )
    enemy = forecast_runs.matchup_of(forecast).setup.sides[1]
    assert [ship.id for ship in enemy.ships] == [ship.id for ship in cast.fleet("Picket").ships]
    assert list(forecasts.campaign_forecasts(cast.access(cast.referee))) == [forecast]
    assert not forecasts.campaign_forecasts(cast.access(cast.player))
    type(cast.campaign).objects.update(blind=True)
    assert not forecasts.campaign_forecasts(cast.access(cast.referee))


def test_the_form_is_safe_to_send_twice_and_can_be_asked_again(cast, client_for, run_jobs):
    client, page = client_for(cast.player), reverse("forecasts:campaign", args=[cast.slug])
    sent = {
        "forecast_id": uuid4(),
        "runs": 3,
        "fleets": cast.fleet("Spear").id,
        "guess-TOTAL_FORMS": 2,
        "guess-INITIAL_FORMS": 0,
        "guess-0-candidate": "own/Cutter",
        "guess-0-count": 2,
        "guess-1-candidate": "own/Cruiser",
        "guess-1-count": 0,
    }
    assert "guess-3-candidate" in client.post(f"{page}?system=target", sent | {"more-lines": ""}).text
    assert "Choose at least one" in client.post(page, sent | {"fleets": []}).text
    first, second = (client.post(f"{page}?system=target", sent) for _ in range(2))
    assert (first["Location"], StoredForecast.objects.count()) == (second["Location"], 1)
    run_jobs()
    shown = client.get(first["Location"]).text
    assert all(
        part in shown
        for part in ("Won by Red", "landings under fire", "Troops surviving", "2 × Cutter", "Your own guess")
    )
    assert 'value="own/Cutter" selected' in client.get(page, {"like": sent["forecast_id"]}).text


def test_an_uploaded_battle_is_forecast_and_its_names_stay_text(user, client_for, run_jobs):
    client = client_for(user)
    sent = {"forecast_id": uuid4(), "runs": 2, "source": "file", "file": SimpleUploadedFile("duel.toml", DUEL)}
    page = client.post(reverse("forecasts:new"), sent)["Location"]
    run_jobs()
    shown = client.get(page).text
    assert "Won by &lt;b&gt;Left&lt;/b&gt;" in shown
    assert "<b>Left" not in shown


def test_the_api_forecasts_a_scenario_and_a_guess(cast, client_for, run_jobs):
    client, in_campaign = client_for(cast.player), reverse("api:campaign-forecasts", args=[cast.slug])
    offered = client.get(f"{in_campaign}guess/", {"system": "target"}).json()
    guess = [{"candidate": offered["candidates"][0]["key"]}]
    requests = {
        in_campaign: {"system": "target", "fleets": [cast.fleet("Spear").id], "guess": guess, "runs": 2},
        reverse("api:forecasts"): {"forces": {"source": "scenario", "name": "hoth"}, "runs": 2},
    }
    for address, body in requests.items():
        started = client.post(address, body, "application/json")
        assert (started.status_code, started.json()["status"]) == (202, "running")
        run_jobs()
        odds = client.get(f"{address}{started.json()['id']}/").json()
        assert sum(chance["estimate"] for chance in [*odds["wins"].values(), odds["draw"]]) == 1
        assert [one["status"] for one in client.get(address).json()["results"]] == ["done"]


def test_x8_an_ordered_strike_joins_the_forecast_at_its_target_and_is_missing_at_home(make_cast):
    world = small_world()
    base = building.add_base(
        world, "home-port", ShipDesign(name="Fort", hull="base", mass=24, systems=(Fitting(type="fighter-bay"),))
    )
    raiders = building.add_squadron(world, base, SquadronDesign(name="Raider", options=("hyperspace",)))
    cast = make_cast(building.finish(world))

    def squadrons(system):
        forecast = forecasts.forecast_in_campaign(cast.access(cast.player), question(cast, system=system))
        forecasts.stop_forecast(forecast)
        return [(one.id, one.home) for one in forecast_runs.matchup_of(forecast).setup.sides[0].squadrons]

    assert (squadrons("home"), squadrons("target")) == ([(raiders.id, base.id)], [])
    cast.order(cast.player, Strike(squadron=raiders.id, target="target"))
    assert (squadrons("home"), squadrons("target")) == ([], [(raiders.id, None)])
