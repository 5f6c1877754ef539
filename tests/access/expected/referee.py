from campaign.services.accounts import invitations
from tests.access.expectation import AT_BATTLE, MEMBERS, PLAYER, REFEREE, SIGNED_IN, Route

PARAMETERS = {
    "job_id": lambda scene: scene.cast.campaign.jobs.create(kind="mail", status="failed", failures=1).id,
    "invitation_id": lambda scene: invitations.invite(scene.referee, "red")[0].pk,
    "seat_id": lambda scene: scene.player.seat.pk,
    "number": 1,
    "kind": "add-faction",
    "faction": "red",
}
_PAGES = (
    *("desk", "resolve", "move-on", "extend", "pause", "resume", "retry-job", "dismiss-notices", "look", "end-look"),
    *("seats", "invite", "revoke-invitation", "set-bot", "play-faction", "set-role", "remove-seat", "reset-password"),
    *("options", "set-webhook", "remove-webhook", "rehearsal", "rehearse", "edits", "edit"),
    *("history", "end", "rewind", "export", "invite-all"),
    *("set-deadline", "discard-orders", "undo", "approvals"),
)
_OPERATIONS = (
    *("desk", "resolve", "move-on", "extend", "pause", "retry-job", "failed-notices", "look", "webhook"),
    *("seat", "password-reset", "bot", "invitations", "invitation", "rehearsal", "journal", "rewind", "export"),
    *("deadline", "discard-orders", "undo", "approvals"),
)
_FOR_RED = Route(REFEREE | PLAYER, stage="space", data={"faction": "red"})
ROUTES = {
    **{f"referee:{name}": REFEREE for name in _PAGES},
    **{f"referee:{name}": MEMBERS for name in ("seat", "set-mail", "resign", "catch-up", "log", "dice")},
    "referee:import": SIGNED_IN,
    "referee:set-mode": Route(REFEREE, stage="space", data={"mode": "engine"}),
    "referee:arrange": Route(AT_BATTLE, stage="space"),
    "referee:set-date": Route(AT_BATTLE, stage="space"),
    "referee:name-stand-in": _FOR_RED,
    "referee:invite-stand-in": _FOR_RED,
    **{f"api:{name}": REFEREE for name in _OPERATIONS},
    **{f"api:{name}": MEMBERS for name in ("seats", "own-seat", "notices", "catch-up", "log", "dice")},
    "api:own-faction": REFEREE,
    "api:imports": SIGNED_IN,
    "api:transfer": SIGNED_IN,
    "api:options": Route(REFEREE, readers=MEMBERS),
    "api:edits": Route(REFEREE, data={"edit": {"kind": "end-campaign"}}),
    "api:dice-check": Route(MEMBERS, stage="next-turn"),
    "api:battle-mode": Route(REFEREE, stage="space"),
    "api:game-night": Route(AT_BATTLE, stage="space"),
    "api:stand-in": _FOR_RED,
}
