import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from groundbridge.battlefield.missions import standard_missions
from groundbridge.briefings.briefing import brief
from groundbridge.briefings.pack import make_pack, swapped
from groundbridge.briefings.tally import Tally, check_tally, estimated_outcome, fresh_tally, standing, tallied_outcome
from groundbridge.result import DownedFighter, GroundResult, check_result, sgp_lost, units_after
from groundbridge.settings import GroundRules
from tabletop.errors import InputError
from tests.groundbridge.forces import invasion

FIELDED = ["veers", "storm1", "storm2", "storm3"]


def briefing_for(battle):
    return brief(battle, swapped(battle, make_pack(battle, standard_missions()), "attacker", FIELDED, {}), "attacker")


BRIEFING = briefing_for(invasion())


def test_x20_a_late_landing_waits_until_its_turn():
    tally = fresh_tally(BRIEFING)
    assert tally.waiting == ("storm1",)
    assert [standing(BRIEFING, replace(tally, turn=turn)).due for turn in (2, 3)] == [(), ("storm1",)]


@pytest.mark.parametrize(("off_table", "expected"), [(True, 1500), (False, 630)])
def test_x21_the_share_lost_on_the_table_is_lost_off_it_too(off_table, expected):
    battle = invasion(rules=GroundRules(losses_off_table=off_table))
    outcome = tallied_outcome(briefing_for(battle), Tally(lost={"storm1": 10, "storm2": 7}))
    lost = sgp_lost(battle, GroundResult(winner="attacker", attacker=outcome), "attacker")
    assert lost == pytest.approx(expected, abs=20)


@pytest.mark.parametrize(("used", "systems"), [(0, 0), (10, 1), (250, 1), (251, 2)])
def test_x14_a_system_that_fired_at_all_is_spent(used, systems):
    tally = Tally(artillery_used=used)
    assert len(tallied_outcome(BRIEFING, tally).ortillery_spent) == systems
    assert standing(BRIEFING, tally).artillery_left == 500 - used


def test_x23_the_strikes_never_called_are_handed_back():
    assert tallied_outcome(BRIEFING, Tally(strikes_flown=("scimitar/2",))).strikes_unused == ("scimitar/1",)
    assert tallied_outcome(BRIEFING, Tally(shot_down="scimitar/2")).strikes_unused == ()


def test_x24_a_fighter_shot_down_is_lost_and_ends_air_support():
    tally = Tally(shot_down="scimitar/2", ace="captured")
    assert standing(BRIEFING, Tally(strikes_flown=("scimitar/2",))).strikes_left == 1
    assert standing(BRIEFING, tally).strikes_left == 0
    assert tallied_outcome(BRIEFING, tally).downed == DownedFighter(squadron="scimitar")


@pytest.mark.parametrize("fate", ["killed", "escaped", "captured"])
def test_x25_a_downed_ace_has_a_fate(fate):
    assert tallied_outcome(BRIEFING, Tally(shot_down="scimitar/1", ace=fate)).downed.ace == fate


@pytest.mark.parametrize(
    ("tally", "cause"),
    [
        (Tally(lost={"storm1": 11}), "cannot lose 11 figures"),
        (Tally(lost={"walker": 1}), "no unit"),
        (Tally(captured=("storm1",)), "not a hero"),
        (Tally(artillery_used=501), "500 SGP of artillery"),
        (Tally(shot_down="red/1"), "no strike"),
    ],
)
def test_a_tally_that_does_not_fit_is_refused(tally, cause):
    with pytest.raises(InputError, match=cause):
        check_tally(BRIEFING, tally)


@given(st.dictionaries(st.sampled_from(FIELDED[1:]), st.integers(0, 10)), st.booleans(), st.integers(0, 100))
def test_troops_before_are_troops_after_plus_reported_losses(lost, captured, percent):
    battle = invasion()
    tally = Tally(lost=lost, captured=("veers",) * captured)
    for outcome in (tallied_outcome(BRIEFING, tally), estimated_outcome(BRIEFING, percent)):
        result = GroundResult(winner="defender", attacker=outcome)
        check_result(battle, result)
        reported = sum(one.men_lost + one.body_hits for one in outcome.casualties) + len(outcome.captured)
        after = sum(unit.strength for unit in units_after(battle, result, "attacker"))
        assert sum(unit.strength for unit in battle.attacker.units) == after + reported
