from campaign.services.nights import calendars
from tests.access.expectation import ANYONE, MEMBERS, REFEREE

PARAMETERS = {"secret": lambda scene: calendars.issue_link(scene.player)}
ROUTES = {
    **{f"nights:{name}": MEMBERS for name in ("night", "answer", "issue-calendar", "revoke-calendar")},
    **{f"nights:{name}": REFEREE for name in ("choose", "publish", "packs")},
    "nights:calendar": ANYONE,
    **{f"api:{name}": MEMBERS for name in ("night", "night-answer", "night-calendar")},
    **{f"api:{name}": REFEREE for name in ("night-proposal", "night-publish")},
}
