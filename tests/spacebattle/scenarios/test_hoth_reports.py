import json

from campaign.cli.main import main
from spacebattle import Battle
from spacebattle.forecast import merge, run_chunk
from spacebattle.scenarios import scenario_setup


def test_a_battle_names_every_reinforcement(capsys):
    battle = Battle(scenario_setup("hoth"), 1)
    battle.play()
    assert battle.reinforcements
    main(["battle", "hoth", "--seed", "1", "--json"])
    told = json.loads(capsys.readouterr().out)
    names = told["sides"]["Rebel"] | told["sides"]["Imperial"]
    assert set(names) == {piece["id"] for piece in told["ships"] + told["squadrons"]}
    main(["battle", "hoth", "--seed", "1"])
    text = capsys.readouterr().out
    assert all(name in text for name in names.values())


def test_a_forecast_tallies_each_reinforcement_over_the_runs_in_which_it_came():
    setup, results = scenario_setup("hoth"), []
    whole = run_chunk(setup, 1, range(6), on_result=results.append)
    assert whole == merge([run_chunk(setup, 1, range(4, 6)), run_chunk(setup, 1, range(4))])
    assert any(side.reinforcements for side in whole.sides)
    ships = [ship for side in whole.sides for ship in side.ships + side.reinforcements]
    tallied = [(ship.id, fate) for ship in ships for fate, count in ship.fates.items() for _ in range(count)]
    assert sorted(tallied) == sorted((ship.id, ship.fate) for result in results for ship in result.ships)
