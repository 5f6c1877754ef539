from campaign.models.campaigns import Mode
from campaign.models.online import Game
from campaign.services.battles import battles, replays
from campaign.services.online import one_offs
from campaign.services.online.campaign_games import game_of
from spacebattle.scenarios import scenario_setup
from tests.access.expectation import ANYONE, AT_BATTLE, PLAYER, REFEREE, SIGNED_IN, Route


def online_game(scene):
    at = scene.cast.at(scene.battle, scene.cast.referee)
    battles.set_mode(at, Mode.ONLINE)
    return game_of(at.battle).id


def one_off(scene):
    return one_offs.start(scene.cast.player, scenario_setup("line"), one_offs.Terms(opponent="person"))


def invitation(scene):
    return Game.objects.get(id=one_off(scene)).invitation


def fought_battle(scene):
    frozen = battles.space_battle(scene.battle)
    replays.store(scene.battle, replays.fight_and_record(frozen.setup, frozen.seed)[1])
    return scene.battle.id


def red_ship(scene):
    return battles.space_battle(scene.battle).setup.sides[scene.battle.sides.index("Red")].ships[0].id


PARAMETERS = {"game_id": online_game, "invitation": invitation, "rule": "X19"}
_SHEET = {"ship": red_ship, "frame": 50, "order": "-"}
_AT_BATTLE = Route(AT_BATTLE, stage="space", data=_SHEET)
_FOUGHT = Route(AT_BATTLE, stage="space", data=_SHEET, parameters={"battle_id": fought_battle})
_OWN = Route(PLAYER, parameters={"game_id": one_off})
_GAME_CALLS = ("progress", "answer", "captain", "plot", "replay", "summary", "sheet")
ROUTES = {
    "battles:replay": _FOUGHT,
    "battles:play": _AT_BATTLE,
    "online:one-offs": SIGNED_IN,
    "online:one-off": _OWN,
    "online:delete": _OWN,
    "online:join": ANYONE,
    "battles:rule": ANYONE,
    **{f"api:battle-{call}": _FOUGHT for call in ("replay", "summary", "sheet")},
    **{f"api:game-{call}": _AT_BATTLE for call in _GAME_CALLS},
    "api:game-clock": Route(REFEREE, stage="space"),
    "api:game": _OWN,
    "api:games": SIGNED_IN,
    "api:game-join": Route(SIGNED_IN, data={"secret": invitation}),
}
