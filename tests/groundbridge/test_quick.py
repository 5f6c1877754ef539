import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from groundbridge.battle import ROLES, Arrival, Base, Force, Prisoner
from groundbridge.quick import boarding_casualties, quick_result, resolve_boarding
from groundbridge.result import DownedFighter, GroundResult, SideOutcome, check_result, prisoners_taken, units_after
from groundbridge.troops.units import Casualty
from spacebattle.setup import Marines
from tabletop.dice import Dice
from tabletop.errors import InputError
from tests.groundbridge.forces import battle_of, invasion, squad, squads, starter
from tests.groundbridge.test_losses import loads

RUNS = 400


def attacker_share(battle):
    return sum(quick_result(battle, Dice(seed)).winner == "attacker" for seed in range(RUNS)) / RUNS


def test_c16_equal_forces_in_the_open_win_equally_often():
    assert 0.44 < attacker_share(battle_of(squads("a", 2), squads("d", 2))) < 0.56


@pytest.mark.parametrize("terrain", ["plains", "urban"])
def test_c16_three_to_one_wins_nine_times_in_ten(terrain):
    assert attacker_share(battle_of(squads("a", 3), squads("d", 1), terrain=terrain)) >= 0.9
    assert attacker_share(battle_of(squads("a", 1), squads("d", 3), terrain=terrain)) <= 0.1


def test_c16_a_small_lead_can_still_lose():
    assert 0.75 < attacker_share(battle_of(squads("a", 3), squads("d", 2))) < 0.95


def test_c16_terrain_bases_support_and_late_arrival_all_count():
    attacker, defender = Force(name="A", units=squads("a", 2, comm_link=True)), Force(name="D", units=squads("d", 2))
    fortified = replace(defender, bases=(Base(id="b", name="Fort", mass=20),))
    assert attacker_share(battle_of(attacker, defender, terrain="mountains")) < 0.44
    assert attacker_share(battle_of(attacker, fortified)) < 0.44
    assert attacker_share(battle_of(replace(attacker, arrivals=(Arrival(unit="a1", turn=5),)), defender)) < 0.44
    assert attacker_share(battle_of(replace(attacker, ortillery=invasion().attacker.ortillery), defender)) > 0.56


def test_x22_ortillery_without_a_comm_link_neither_fires_nor_is_spent():
    blind = Force(name="A", units=squads("a", 2), ortillery=invasion().attacker.ortillery)
    assert quick_result(battle_of(blind, squads("d", 2)), Dice(1)) == quick_result(
        battle_of(squads("a", 2), squads("d", 2)), Dice(1)
    )


def test_x23_strikes_are_called_like_artillery_and_so_need_a_comm_link_too():
    blind = Force(name="A", units=squads("a", 2), strikes=invasion().attacker.strikes)
    result = quick_result(battle_of(blind, squads("d", 2)), Dice(1))
    assert result.rounds == quick_result(battle_of(squads("a", 2), squads("d", 2)), Dice(1)).rounds
    assert result.attacker.strikes_unused == ("scimitar/1", "scimitar/2")


def test_c10_an_undefended_zone_is_taken_without_loss():
    assert quick_result(battle_of([squad("a")], []), Dice()) == GroundResult(winner="attacker", source="quick")


@given(loads(), loads(), st.integers())
def test_c16_troops_before_are_troops_after_plus_reported_losses(attackers, defenders, seed):
    battle = battle_of(replace(invasion().attacker, units=tuple(attackers), arrivals=()), defenders)
    result = quick_result(battle, Dice(seed))
    check_result(battle, result)
    assert msgspec.json.decode(msgspec.json.encode(result), type=GroundResult) == result
    for role in ROLES:
        outcome = result.outcome(role)
        lost = sum(casualty.men_lost + casualty.body_hits for casualty in outcome.casualties) + len(outcome.captured)
        before = sum(unit.strength for unit in battle.force(role).units)
        assert before == sum(unit.strength for unit in units_after(battle, result, role)) + lost


def test_c11_captured_heroes_and_aces_become_prisoners():
    outcome = SideOutcome(captured=("veers",), downed=DownedFighter(squadron="scimitar", ace="captured"))
    assert prisoners_taken(invasion(), GroundResult(winner="defender", attacker=outcome), "defender") == (
        Prisoner(id="veers", name="General Veers", kind="hero"),
        Prisoner(id="scimitar", name="Scimitar's ace", kind="ace"),
    )


@pytest.mark.parametrize(
    ("outcome", "cause"),
    [
        (SideOutcome(casualties=(Casualty(unit="echo1", men_lost=1),)), 'no unit "echo1" on this side'),
        (SideOutcome(casualties=(Casualty(unit="storm1", men_lost=11),)), "has 10 men and cannot lose 11"),
        (SideOutcome(casualties=(Casualty(unit="storm1", men_lost=-1),)), "cannot lose -1"),
        (SideOutcome(casualties=(Casualty(unit="storm1", men_lost=1),) * 2), "named twice"),
        (SideOutcome(captured=("walker",)), "not a hero"),
        (SideOutcome(ortillery_spent=("other/ortillery-1",)), "no ortillery system"),
        (SideOutcome(downed=DownedFighter(squadron="red")), "has no strike"),
    ],
)
def test_an_impossible_result_is_refused(outcome, cause):
    with pytest.raises(InputError, match=cause):
        check_result(invasion(), GroundResult(winner="attacker", attacker=outcome))


def test_x16_a_ship_with_no_troops_is_captured_at_once():
    fight = resolve_boarding(Marines(sgp=40), Marines(), Dice())
    assert (fight.captured, fight.attacker_lost) == (True, 0)


def test_x16_five_times_the_marines_decide_a_boarding():
    for seed in range(50):
        assert resolve_boarding(Marines(sgp=500), Marines(sgp=100), Dice(seed)).captured
        assert not resolve_boarding(Marines(sgp=100), Marines(sgp=500), Dice(seed)).captured


def test_x16_boarding_losses_spare_the_vehicles_in_the_hold():
    assert boarding_casualties([starter("AT-AT"), squad("guard")], 90) == (Casualty(unit="guard", men_lost=3),)
