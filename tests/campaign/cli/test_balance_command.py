import json

from campaign.cli.main import main

SHORT = ["balance", "skirmish", "--runs", "2", "--set", "turn-limit=3"]


def test_one_seed_gives_one_answer_whatever_the_workers(capsys):
    answers = []
    for workers in "12":
        assert main([*SHORT, "--workers", workers, "--json"]) == 0
        answers.append(json.loads(capsys.readouterr().out) | {"seconds": 0})
    assert answers[0] == answers[1]
    assert (answers[0]["runs"], answers[0]["turns_a_campaign"]) == (2, 3)
    assert {"wins", "early_leader_wins", "space_battles_a_turn", "ground_battles_a_turn"} <= answers[0].keys()


def test_the_stand_in_is_labelled(capsys):
    assert main([*SHORT, "--quick", "--style", "idle", "--factions", "3"]) == 0
    printed = capsys.readouterr().out
    assert all(words in printed for words in ("rough stand-in", "Doing nothing won", "Iron Regency won"))


def test_bad_input_is_named(capsys):
    for words, cause in [
        (["--set", "upkep_percent=1"], "upkeep_percent"),
        (["--set", "turn_limit=-1"], "at least 0"),
        (["--set", "turn_limit"], "NAME=VALUE"),
        (["--runs", "0"], "runs"),
        (["--factions", "1"], "2 to 16"),
    ]:
        assert main([*SHORT, *words]) == 2
        assert cause in capsys.readouterr().err
