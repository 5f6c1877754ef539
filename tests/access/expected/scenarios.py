from tests.access.expectation import SIGNED_IN

ROUTES = dict.fromkeys(("scenarios:hoth", "scenarios:hoth-ships", "api:hoth-pack", "api:hoth-ships"), SIGNED_IN)
