"""The page of a finished battle, and what it shares with the page of one being played."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.services.battles.battle_summaries import summarise
from spacebattle.replay import Replay
from spacebattle.setup import BattleSetup


def asked_side(request: HttpRequest) -> int | None:
    asked = request.GET.get("side")
    if asked not in (None, "0", "1"):
        raise Http404
    return None if asked is None else int(asked)


def replay_page(request: HttpRequest, replay: Replay, setup: BattleSetup, **context: object) -> HttpResponse:
    """`context` needs `title`, `side`, `sees_both`, `back` and the `urls` of the replay and its sheets."""
    seen = {
        "side_name": replay.side,
        "enemy_name": replay.enemy,
        "summary": summarise(replay, setup.scenario),
        "live": False,
    }
    return render(request, "battles/replay.html", {**seen, **context})
