from campaign.models.campaigns import Mode
from campaign.models.online import Game
from campaign.services.battles import battles
from campaign.services.online import one_offs
from campaign.services.online.campaign_games import game_of
from spacebattle.scenarios import scenario_setup
from tests.access.expectation import ANYONE, AT_BATTLE, PLAYER, REFEREE, SIGNED_IN, Route
from tests.access.expected.battles import SHEET


def online_game(scene):
    at = scene.cast.at(scene.battle, scene.cast.referee)
    battles.set_mode(at, Mode.ONLINE)
    return game_of(at.battle).id


def one_off(scene):
    return one_offs.start(scene.cast.player, scenario_setup("line"), one_offs.Terms(opponent="person"))


def invitation(scene):
    return Game.objects.get(id=one_off(scene)).invitation


PARAMETERS = {"game_id": online_game, "invitation": invitation}
_AT_BATTLE = Route(AT_BATTLE, stage="space", data=SHEET)
_OWN = Route(PLAYER, parameters={"game_id": one_off})
_GAME_CALLS = ("progress", "answer", "captain", "plot", "replay", "summary", "sheet")
ROUTES = {
    "online:play": _AT_BATTLE,
    "online:one-offs": SIGNED_IN,
    "online:one-off": _OWN,
    "online:delete": _OWN,
    "online:join": ANYONE,
    **{f"api:online-{call}": _AT_BATTLE for call in _GAME_CALLS},
    "api:online-clock": Route(REFEREE, stage="space"),
    "api:online": _OWN,
    "api:online-one-offs": SIGNED_IN,
    "api:online-join": Route(SIGNED_IN, data={"secret": invitation}),
}
