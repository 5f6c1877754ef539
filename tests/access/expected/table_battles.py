from tests.access.expectation import AT_BATTLE, PLAYER, Route

_AT_BATTLE = Route(AT_BATTLE, stage="space")
_OTHER_SIDE = Route(AT_BATTLE - PLAYER, stage="reported")
ROUTES = {
    "table_battles:result": _AT_BATTLE,
    "table_battles:pack": _AT_BATTLE,
    "table_battles:answer": _OTHER_SIDE,
    "api:table-battle": _AT_BATTLE,
    "api:table-battle-confirm": _OTHER_SIDE,
    "api:table-battle-dispute": _OTHER_SIDE,
}
