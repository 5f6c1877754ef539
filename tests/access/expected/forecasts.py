from campaign.services.forecasts import forecasts
from campaign.strategy.forecasts.guesses import GuessLine
from spacebattle.scenarios import scenario_setup
from tests.access.expectation import MEMBERS, PLAYER, SIGNED_IN, Route


def reds_forecast(scene):
    guess = (GuessLine(candidate="own/Cutter"),)
    question = forecasts.ForecastQuestion(system="target", fleets=(scene.cast.fleet("Spear").id,), guess=guess)
    return forecasts.forecast_in_campaign(scene.player, question).id


def players_one_off(scene):
    return forecasts.forecast_one_off(scene.cast.player, scenario_setup("line")).id


_OF_RED = Route(PLAYER, parameters={"forecast_id": reds_forecast})
_ONE_OFF = Route(PLAYER, parameters={"forecast_id": players_one_off})
ROUTES = {
    "forecasts:new": SIGNED_IN,
    "forecasts:forecast": _ONE_OFF,
    "forecasts:campaign": MEMBERS,
    "forecasts:campaign-forecast": _OF_RED,
    "api:forecasts": SIGNED_IN,
    "api:forecast": _ONE_OFF,
    "api:forecast-stop": _ONE_OFF,
    "api:enemy-guess": MEMBERS,
    "api:campaign-forecasts": MEMBERS,
    "api:campaign-forecast": _OF_RED,
    "api:campaign-forecast-stop": _OF_RED,
}
