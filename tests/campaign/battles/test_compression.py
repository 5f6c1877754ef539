"""Replays and online states are compressed. Nothing that holds a token or an invitation is (BREACH)."""

import gzip
import json

from django.urls import reverse

from spacebattle.scenarios import scenario_setup
from tests.campaign.online.duels import duel

GZIP = {"Accept-Encoding": "gzip"}


def test_replays_and_states_are_compressed_and_nothing_else_is(cast, client_for, run_jobs):
    cast.invade()
    cast.resolve()
    game = duel(cast.player, cast.enemy, scenario_setup("line"))
    run_jobs()
    player, battle = client_for(cast.player), cast.campaign.battles.get(kind="space").id

    for route, *arguments in [("battle-replay", cast.slug, battle), ("online-replay", game), ("online", game)]:
        address = reverse(f"api:{route}", args=arguments)
        plain, packed = player.get(address), player.get(address, headers=GZIP)
        assert packed["Content-Encoding"] == "gzip"
        assert gzip.decompress(packed.content) == plain.content
        assert len(packed.content) < len(plain.content) / 3

    decision = plain.json()["decision"]
    for call, body in {
        "answer": {"number": decision["number"], "answer": decision["suggestion"]},
        "clock": {"decision_minutes": 5},
        "captain": {"by_captain": True},
    }.items():
        reply = player.post(reverse(f"api:online-{call}", args=[game]), body, "application/json", headers=GZIP)
        assert json.loads(gzip.decompress(reply.content))["id"] == str(game)

    for address in (reverse("api:online-one-offs"), reverse("online:one-off", args=[game])):
        assert "Content-Encoding" not in player.get(address, headers=GZIP)
