import re
from fractions import Fraction
from importlib.resources import files
from itertools import combinations

import msgspec
import pytest
from msgspec.structs import replace

from groundbridge.battle import ROLES, Arrival, Base, opponent
from groundbridge.battlefield.cut import cut_factor, models_lacking
from groundbridge.battlefield.missions import Objective, read_mission, standard_missions
from groundbridge.battlefield.terrain import TERRAINS
from groundbridge.briefings.briefing import Briefing, brief
from groundbridge.briefings.pack import Pack, Rewrite, SideRewrite, fielded_units, make_pack, rewritten, swapped
from groundbridge.settings import GroundRules
from groundbridge.support import AirSquadron, planet_strikes
from groundbridge.troops.units import total_sgp
from tabletop.errors import InputError
from tests.groundbridge.forces import battle_of, invasion, squad, squads, starter

MISSIONS = standard_missions()


def briefing_for(battle, role="attacker"):
    return brief(battle, make_pack(battle, MISSIONS), role)


def test_x21_both_sides_are_cut_by_the_same_factor_to_whole_units():
    battle = invasion()
    assert cut_factor(battle) == Fraction(1, 2)
    for role, budget in zip(ROLES, (1500, 750), strict=True):
        briefing = briefing_for(battle, role)
        assert briefing.budget == budget
        assert briefing.table_sgp <= budget < briefing.table_sgp + min(one.sgp for one in briefing.elsewhere)


def test_x21_the_cut_gives_infantry_their_share_before_vehicles():
    garrison = (starter("Rebel hero"), starter("Repulsor tank"), *squads("d", 5, sgp=240))
    briefing = briefing_for(battle_of(squads("a", 12), garrison), "defender")
    assert [one.unit.id for one in briefing.fielded] == ["Rebel hero", "d1", "d2"]


def test_the_enemys_strength_is_known_only_as_a_band():
    assert "up to 1,500 SGP" in briefing_for(invasion(), "defender").intelligence


def test_x21_no_limit_puts_everything_on_the_table():
    assert briefing_for(invasion(rules=GroundRules(table_size=0))).elsewhere == ()


def test_x21_a_tiny_force_keeps_one_unit():
    briefing = briefing_for(battle_of(squads("a", 50), [squad("few", 2), squad("more", 5)]), "defender")
    assert [one.unit.id for one in briefing.fielded] == ["few"]


def test_x21_support_is_not_cut_and_the_cut_keeps_its_observer():
    briefing = briefing_for(invasion())
    assert (briefing.artillery_sgp, len(briefing.strikes), briefing.warnings) == (500, 2, ())


def test_x21_the_cut_picks_only_owned_miniatures():
    battle, owned = invasion(), {"Squad": 25}
    fielded = fielded_units(battle, make_pack(battle, MISSIONS, {"attacker": owned}), "attacker")
    assert len(fielded) == 2
    assert not models_lacking(fielded, owned)


def test_x21_swaps_keep_to_the_budget_and_the_miniatures():
    battle = invasion()
    pack = make_pack(battle, MISSIONS)
    assert swapped(battle, pack, "attacker", ["storm2", "walker"], {}).attacker.fielded == ("walker", "storm2")
    for units, owned, cause in [
        (["walker", "storm1", "storm2"], {}, "1,740 SGP, and your budget is 1,500"),
        (["walker"], {"Squad": 30}, "1 more of AT-AT"),
        (["echo1"], {}, 'no unit "echo1"'),
        ([], {}, "at least one"),
    ]:
        with pytest.raises(InputError, match=cause):
            swapped(battle, pack, "attacker", units, owned)


def test_x22_a_table_force_with_no_comm_link_is_warned():
    battle = invasion()
    pack = swapped(battle, make_pack(battle, MISSIONS), "attacker", ["storm1"], {})
    (warning,) = brief(battle, pack, "attacker").warnings
    assert "comm link" in warning
    assert "Swap in General Veers" in warning


@pytest.mark.parametrize(("options", "body"), [((), (3, 30)), (("heavy",), (4, 40)), (("torpedo", "heavy"), (5, 50))])
def test_x24_a_strike_card_gives_the_counter_fire_figures(options, body):
    strikes = planet_strikes([AirSquadron(id="x", name="X", fighters=3, options=options, ace=True)])
    battle = invasion()
    (card,) = briefing_for(replace(battle, attacker=replace(battle.attacker, strikes=strikes))).strikes
    assert (card.body_strength, card.body_points) == body
    assert "2 Force points" in card.ace


def test_x16_a_boarding_briefing_has_corridors_and_no_vehicle_but_the_at_pt():
    briefing = briefing_for(battle_of(map(starter, ["AT-PT", "AT-ST", "Army squad"]), squads("d", 1), kind="boarding"))
    assert [one.unit.name for one in briefing.fielded + briefing.elsewhere] == ["AT-PT", "Army squad"]
    rooms = [feature for feature in briefing.table.features if feature.kind == "room"]
    assert all(any(room.distance_to(marker.x, marker.y) == 0 for room in rooms) for marker in briefing.table.markers)


@pytest.mark.parametrize("role", ROLES)
def test_no_briefing_holds_the_other_sides_secrets(role):
    battle, other = invasion(seed="the-secret-seed"), opponent(role)
    secrets = SideRewrite(
        orders="secret-a",
        objective=Objective(name="secret-b", text="secret-c"),
        intelligence="secret-d",
        note="secret-e",
    )
    pack = rewritten(battle, make_pack(battle, MISSIONS), Rewrite(**{other: secrets}), {})
    text = msgspec.json.encode(brief(battle, pack, role)).decode()
    enemy = battle.force(other)
    names = [unit.name for unit in enemy.units] + [strike.squadron_name for strike in enemy.strikes]
    assert [name for name in ["secret-", *names] if name in text] == []
    assert "secret-c" in msgspec.json.encode(brief(battle, pack, other)).decode()


def test_a_swap_changes_nothing_in_the_enemys_briefing():
    battle = invasion()
    pack = make_pack(battle, MISSIONS)
    assert brief(battle, swapped(battle, pack, "attacker", ["storm3"], {}), "defender") == brief(
        battle, pack, "defender"
    )


def test_a_new_budget_cuts_that_side_afresh():
    battle = invasion()
    pack = rewritten(battle, make_pack(battle, MISSIONS), Rewrite(attacker=SideRewrite(budget=600), turns=0), {})
    assert (total_sgp(fielded_units(battle, pack, "attacker")), pack.turns) == (520, 0)


@pytest.mark.parametrize(("written", "told"), [(None, "Expect up to 750 SGP"), ("Fog.", "Fog.")])
def test_a_new_budget_reaches_the_enemys_scouts_unless_the_referee_speaks_for_them(written, told):
    battle = invasion()
    rewrite = Rewrite(attacker=SideRewrite(budget=600), defender=SideRewrite(intelligence=written))
    assert rewritten(battle, make_pack(battle, MISSIONS), rewrite, {}).defender.intelligence.startswith(told)


def test_x20_a_force_said_to_land_by_boat_beside_a_base_is_warned():
    battle = invasion()
    fortified = replace(battle, defender=replace(battle.defender, bases=(Base(id="b", name="Echo", mass=20),)))
    assert briefing_for(battle).warnings == ()
    assert "Transit boats cannot land" in briefing_for(fortified).warnings[0]


def test_one_seed_gives_one_pack_and_both_documents_read_back():
    pack = make_pack(invasion(), MISSIONS)
    assert msgspec.json.decode(msgspec.json.encode(pack), type=Pack) == make_pack(invasion(), MISSIONS)
    assert make_pack(invasion(seed="other"), MISSIONS).table != pack.table
    briefing = briefing_for(invasion())
    assert msgspec.json.decode(msgspec.json.encode(briefing), type=Briefing) == briefing


def test_at_least_six_zone_missions_give_each_side_several_objectives():
    zone_missions = [mission for mission in MISSIONS if mission.kind == "zone"]
    assert len(zone_missions) >= 6
    assert all(len(mission.side(role).objectives) >= 3 for mission in zone_missions for role in ROLES)


def test_some_mission_suits_every_terrain_at_any_odds():
    for terrain in TERRAINS:
        for attackers in (1, 6, 9, 10, 15, 18, 21, 60):
            battle = battle_of([squad("a", sgp=attackers * 10)], [squad("d", sgp=100)], terrain=terrain)
            assert any(mission.suits(battle) for mission in MISSIONS), (terrain, attackers)


def test_missions_are_chosen_by_odds_terrain_and_bases():
    def chosen(battle):
        return {make_pack(replace(battle, seed=str(seed)), MISSIONS).mission for seed in range(20)}

    outnumbered = battle_of(squads("a", 1), squads("d", 3))
    assert chosen(outnumbered) == {"infiltration"}
    fortified = replace(outnumbered.defender, bases=(Base(id="b", name="Fort", mass=20),))
    assert chosen(replace(outnumbered, defender=fortified)) == {"infiltration", "shield-generator-raid"}
    assert chosen(battle_of(squads("a", 3), squads("d", 1), terrain="urban")) == {
        "evacuation",
        "last-stand",
        "the-defile",
    }


@pytest.mark.parametrize("terrain", TERRAINS)
def test_terrain_lies_on_the_table_clear_of_markers_and_of_itself(terrain):
    table = make_pack(invasion(terrain=terrain), MISSIONS).table
    assert len(table.features) >= 7
    for piece in table.features:
        assert 0 <= piece.x <= table.width - piece.width
        assert 0 <= piece.y <= table.depth - piece.depth
        assert all(piece.distance_to(marker.x, marker.y) > 4 for marker in table.markers)
    assert not any(first.crowds(second) for first, second in combinations(table.features, 2))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("least_odds", "leest_odds", 'did you mean "least_odds"'),
        ("x = 22, y = 34", "x = 62, y = 34", "table, zones 1: it does not lie within the 72 by 48 table"),
        ('side = "attacker"', 'side = "defender"', "the attacker has no deployment zone"),
        ('"beachhead"', '"beach/head"', "key: use only"),
    ],
)
def test_a_bad_mission_file_is_refused_with_its_place(old, new, message):
    text = files("groundbridge").joinpath("mission_files/beachhead.toml").read_text()
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        read_mission(text.replace(old, new).encode(), "mine.toml")


def test_x20_the_cut_passes_over_units_that_land_after_the_last_turn():
    battle = invasion(mission="crossroads", rules=GroundRules(table_size=0))
    arrivals = (Arrival(unit="storm1", turn=8), Arrival(unit="walker", turn=9))
    battle = replace(battle, attacker=replace(battle.attacker, arrivals=arrivals))
    assert [one.unit.id for one in briefing_for(battle).elsewhere] == ["walker"]
    insisted = swapped(battle, make_pack(battle, MISSIONS), "attacker", ["veers", "walker"], {})
    assert brief(battle, insisted, "attacker").warnings == (
        "The game ends before these units land, so swap them out: Blizzard One.",
    )


def test_x21_troops_who_land_too_late_count_in_no_odds_budget_or_estimate():
    late = (*squads("late", 12), starter("AT-AT"))
    prompt = battle_of(squads("a", 2), squads("d", 4))
    arrivals = tuple(Arrival(unit=unit.id, turn=11) for unit in late)
    delayed = replace(prompt.attacker, units=prompt.attacker.units + late, arrivals=arrivals)
    battle = replace(prompt, attacker=delayed)
    assert [mission.key for mission in MISSIONS if mission.suits(battle)] == ["infiltration"]
    pack, expected = make_pack(battle, MISSIONS), make_pack(prompt, MISSIONS)
    assert (pack.attacker, pack.defender) == (expected.attacker, expected.defender)


def test_x21_the_estimate_covers_a_cut_that_is_over_its_budget():
    battle = invasion()
    pack = make_pack(replace(battle, defender=replace(battle.defender, units=squads("lone", 1, sgp=320))), MISSIONS)
    assert pack.defender.budget < 250
    assert pack.attacker.intelligence.startswith("Expect up to 500 SGP")


@pytest.mark.parametrize("added", ["", " They have dug in."])
def test_x21_the_estimate_always_holds_what_the_enemy_fields(added):
    battle = invasion()
    pack = make_pack(battle, MISSIONS)
    pack = rewritten(battle, pack, Rewrite(defender=SideRewrite(intelligence=pack.defender.intelligence + added)), {})
    for budget in range(130, 1600, 130):
        pack = rewritten(battle, pack, Rewrite(attacker=SideRewrite(budget=budget)), {})
        for seen in (pack, swapped(battle, pack, "attacker", pack.attacker.fielded[:1], {})):
            figures = re.findall(r"\d+", seen.defender.intelligence.partition(" SGP")[0].replace(",", ""))
            low, high = [0, *map(int, figures)][-2:]
            assert low <= total_sgp(fielded_units(battle, seen, "attacker")) <= high
            assert seen.defender.intelligence.endswith(added)
