"""The page of a finished battle, and what it shares with the page of one being played."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from msgspec import to_builtins
from msgspec.structs import replace

from campaign.services.battles.battle_summaries import summarise
from spacebattle.replay import Replay
from spacebattle.scenarios.hoth import board
from spacebattle.setup import BattleSetup

_MARKINGS = {"hoth": [replace(board.MAP, name=""), replace(board.MAP, name="Jump zone", east=board.JUMP_ZONE)]}


def asked_side(request: HttpRequest) -> int | None:
    asked = request.GET.get("side")
    if asked not in (None, "0", "1"):
        raise Http404
    return None if asked is None else int(asked)


def replay_page(request: HttpRequest, replay: Replay, setup: BattleSetup, **context: object) -> HttpResponse:
    """`context` needs `title`, `side`, `sees_both`, `back` and the `urls` of the replay and its sheets."""
    seen = {"side_name": replay.side, "enemy_name": replay.enemy, "summary": summarise(replay), "live": False}
    return render(request, "battles/replay.html", {**seen, "markings": markings(setup), **context})


def markings(setup: BattleSetup) -> object:
    return to_builtins(_MARKINGS.get(setup.scenario or "", []))
