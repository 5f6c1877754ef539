from collections import Counter

from msgspec.structs import replace

from campaign.services.resolution.club_simulation import simulate_club
from campaign.strategy.presets import new_plan


def test_a_simulated_club_plays_to_the_end_with_nobody_at_two_tables(make_user):
    plan = new_plan("Club", "skirmish", seed=1)
    played = simulate_club(replace(plan, rules=replace(plan.rules, turn_limit=4)), 1, 2, lambda turn: None)
    assert played.turns == 4 and played.winners
    assert set(Counter(game.turn for game in played.table_games).values()) == {1}
    for game in played.table_games:
        assert sorted(game.commanders) == ["Alliance", "Empire"]
        assert min(*game.points, *game.units) > 0
