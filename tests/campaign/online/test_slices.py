from msgspec.structs import replace

from campaign.models.online import Command, Game
from campaign.services import jobs
from campaign.services.online import one_offs
from tests.campaign.online.duels import hunt


def test_a_long_battle_gives_way_to_other_jobs_and_ends_as_if_unbroken(make_user, run_jobs, monkeypatch):
    host = make_user("host")

    def watch():
        return one_offs.start(host, replace(hunt(), turn_limit=2), one_offs.Terms(opponent="watch"), seed="same")

    def replays(game):
        return [bytes(command.replay) for command in Command.objects.filter(game=game)]

    monkeypatch.setattr(jobs, "SECONDS_A_SLICE", 3600)
    unbroken = watch()
    run_jobs()

    monkeypatch.setattr(jobs, "SECONDS_A_SLICE", 0)
    first, second = watch(), watch()
    assert [jobs.run_next().payload["game"] for _ in range(4)] == [str(first), str(second)] * 2
    Game.objects.filter(id=second).delete()
    run_jobs()
    assert replays(first) == replays(unbroken)
