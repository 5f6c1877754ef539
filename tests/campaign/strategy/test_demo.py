import pytest

from campaign.strategy.demo import demo_world
from tests.campaign.strategy.self_play import play_turn


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_the_first_turn_gives_a_space_battle_and_a_supported_landing_with_no_orders(seed):
    _, _, (in_orbit, landing) = play_turn(demo_world(seed), {}, seed)
    assert (in_orbit.system, in_orbit.purpose, landing.zone) == ("hoth", "orbit", "hoth-north-ridge")
    attacker, defender = landing.battle.attacker, landing.battle.defender
    assert attacker.ortillery
    assert attacker.strikes
    assert any(unit.type.comm_link for unit in attacker.units)
    assert defender.sgp >= 1500
