import pytest

from campaign.models.online import Game
from campaign.services.battles import battles
from campaign.services.online.games import resume
from campaign.services.play import commitments
from campaign.services.referee.rewind import rewind
from campaign.services.resolution import dice_checks
from campaign.services.resolution.new_dice import replace_dice
from campaign.strategy.state.streams import stream_seed, turn_seed


@pytest.fixture
def invaded(make_cast, run_jobs):
    def invade(**options):
        cast = make_cast(**options)
        cast.invade()
        cast.resolve()
        run_jobs()
        return cast

    return invade


def seed_for(cast, battle, purpose="battle"):
    turn = cast.campaign.seeds.get(turn=battle.turn, replaced=False)
    return stream_seed(turn.seed, battle.system, f"{purpose} {battle.key}")


def test_c17_no_turn_of_a_copy_rolls_from_a_seed_of_its_original(cast, run_jobs):
    original = {turn_seed("cast", turn) for turn in (1, 2)}
    replace_dice(cast.campaign, "It was copied.", cast.referee)
    assert cast.campaign.announcements.first().text.startswith("It was copied. All that is still to be played has new")
    cast.resolve()
    run_jobs()
    old, first, second = cast.campaign.seeds.all()
    assert (old.replaced, first.replaced, second.turn) == (True, False, 2)
    assert original & {old.seed, first.seed, second.seed} == {old.seed}


def test_c17_an_online_battle_goes_on_from_where_it_stood_with_new_dice(invaded):
    cast = invaded(space_mode="online")
    before = resume(Game.objects.get()).save()
    replace_dice(cast.campaign, "Copied.")
    battle, after = cast.open_battle(), resume(Game.objects.get()).save()
    assert after["dice"]["seed"] == battles.frozen_battle(battle).seed == seed_for(cast, battle)
    assert after.pop("dice")["seed"] != before.pop("dice")["seed"]
    assert after == before


def test_c17_battles_fought_before_and_after_new_dice_both_pass_the_check(invaded, run_jobs):
    cast = invaded()
    before = battles.zone_battle(cast.open_battle())
    replace_dice(cast.campaign, "Copied.")
    battle = cast.open_battle()
    after = battles.zone_battle(battle)
    assert before.seed != after.seed == seed_for(cast, battle)
    assert before.battle.seed != after.battle.seed == seed_for(cast, battle, "briefing")

    battles.settle_by_engine(cast.at(battle, cast.referee))
    run_jobs()
    check = dice_checks.check_turn(cast.access(cast.referee), 1)
    assert sorted((one.matches, one.seed == check.seed) for one in check.battles) == [(True, False), (True, True)]


def test_c17_a_rewind_reopens_no_earlier_turns_battle_on_its_published_seed(invaded, run_jobs):
    cast = invaded(waits_for_battles=False)
    published = battles.frozen_battle(cast.open_battle()).seed
    cast.resolve()
    battles.settle_by_engine(cast.at(cast.open_battle(), cast.referee))
    run_jobs()
    assert commitments.commitments(cast.campaign)[0].seed

    rewind(cast.access(cast.referee), 2, "Again.")
    battle = cast.open_battle()
    assert published != battles.frozen_battle(battle).seed == seed_for(cast, battle)
    assert cast.campaign.seeds.get(turn=1, replaced=False).revealed_at is None
