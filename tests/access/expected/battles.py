from campaign.services.battles import battles, replays
from tests.access.expectation import ANYONE, AT_BATTLE, Route


def fought_battle(scene):
    frozen = battles.space_battle(scene.battle)
    replays.store(scene.battle, replays.fight_and_record(frozen.setup, frozen.seed)[1])
    return scene.battle.id


def red_ship(scene):
    return battles.space_battle(scene.battle).setup.sides[scene.battle.sides.index("Red")].ships[0].id


PARAMETERS = {"rule": "X19"}
SHEET = {"ship": red_ship, "frame": 50, "order": "-"}
_FOUGHT = Route(AT_BATTLE, stage="space", data=SHEET, parameters={"battle_id": fought_battle})
ROUTES = {
    "battles:replay": _FOUGHT,
    "battles:rule": ANYONE,
    **{f"api:battle-{call}": _FOUGHT for call in ("replay", "summary", "sheet")},
}
