"""The two pages that show a table: a battle being played, and a finished one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from msgspec import to_builtins
from msgspec.structs import replace

from campaign.services.battles.battle_summaries import summarise
from campaign.services.online.access import GameAccess
from campaign.services.online.games import setup_of
from spacebattle.replay import Replay
from spacebattle.scenarios.hoth import board
from spacebattle.setup import BattleSetup

CLOCKS = {0: "No limit", 5: "5 minutes", 60: "1 hour", 24 * 60: "1 day", 3 * 24 * 60: "3 days", 7 * 24 * 60: "7 days"}
"""The usual times for a decision, by minutes."""

_MARKINGS = {"hoth": [replace(board.MAP, name=""), replace(board.MAP, name="Jump zone", east=board.JUMP_ZONE)]}
_GAME_CALLS = ("progress", "answer", "captain", "clock", "plot", "sheet")


def asked_side(request: HttpRequest) -> int | None:
    asked = request.GET.get("side")
    if asked not in (None, "0", "1"):
        raise Http404
    return None if asked is None else int(asked)


def replay_page(request: HttpRequest, replay: Replay, setup: BattleSetup, **context: object) -> HttpResponse:
    """`context` needs `title`, `side`, `sees_both`, `back` and the `urls` of the replay and its sheets."""
    seen = {"side_name": replay.side, "enemy_name": replay.enemy, "summary": summarise(replay), "live": False}
    return render(request, "battles/replay.html", {**seen, "markings": _markings(setup), **context})


def play_page(request: HttpRequest, seat: GameAccess, **context: object) -> HttpResponse:
    game, setup = seat.game, setup_of(seat.game)
    urls = {call: reverse(f"api:game-{call}", args=[game.id]) for call in _GAME_CALLS}
    minutes = game.decision_minutes
    in_words = f"{minutes} minutes" if minutes % 60 else f"{minutes // 60} hours"
    room = {
        "title": game.title,
        "live": True,
        "side": seat.side,
        "side_name": seat.command.name,
        "enemy_name": seat.enemy.name,
        "sees_both": seat.sees_both,
        "scenario": setup.scenario,
        "markings": _markings(setup),
        "time_zone": game.battle.campaign.time_zone if game.battle else "",
        "urls": {"game": reverse("api:game", args=[game.id]), **urls},
        "minutes": minutes,
        "clocks": dict(sorted({minutes: in_words, **CLOCKS}.items())),
        "sets_clock": seat.sets_clock and (game.battle or game.invitation),
    }
    return render(request, "online/play.html", room | context)


def _markings(setup: BattleSetup) -> object:
    return to_builtins(_MARKINGS.get(setup.scenario or "", []))
