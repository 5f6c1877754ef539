from campaign.services.setup import trials
from tests.access.expectation import REFEREE, Route
from tests.access.expected.setup import draft


def tried_draft(scene):
    tried = draft(scene)
    trials.start_trial(tried, trials.NewTrial(runs=1))
    trials.stop_trial(tried)
    return tried.id


_TRIED = Route(REFEREE, parameters={"draft_id": tried_draft})
ROUTES = {"setup:trial": _TRIED, "api:draft-trial": _TRIED, "api:draft-trial-stop": _TRIED}
