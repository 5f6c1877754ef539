from tests.access.expectation import ANYONE, Route

PARAMETERS = {"name": "referee"}
ROUTES = {
    "session": ANYONE,
    "worker": ANYONE,
    "healthz": ANYONE,
    "api:schema": ANYONE,
    "manual:index": ANYONE,
    "manual:page": ANYONE,
    "manual:image": Route(ANYONE, parameters={"name": "desk"}),
}
