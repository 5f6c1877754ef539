from spacebattle import Battle
from spacebattle.scenarios import scenario_setup


def test_the_wolfpack_scenario_is_fought_to_its_end_with_subships():
    battle = Battle(scenario_setup("wolfpack"), 1)
    assert battle.play()
    assert any(event.rule.startswith("U") for event in battle.events)
