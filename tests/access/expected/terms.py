from tests.access.expectation import AT_BATTLE, FIGHTERS, Route

_TERMS = Route(FIGHTERS, readers=AT_BATTLE, stage="space", data={"move": "take-back"})
ROUTES = {"terms:terms": _TERMS, "api:battle-terms": _TERMS}
