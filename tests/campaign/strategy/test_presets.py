import pytest
from msgspec.structs import replace

from campaign.strategy.presets import PRESETS, found_world, new_plan
from campaign.strategy.presets.planning import with_factions, with_fair_capitals, with_own_map
from campaign.strategy.settings import CampaignRules
from campaign.strategy.state import figures
from campaign.strategy.state.starmap import StarMap
from campaign.strategy.world import digest
from groundbridge.troops.units import total_sgp
from spacebattle.ruleset import Ruleset
from tabletop.errors import InputError


def worth_in_sgp(world, faction):
    hulls = [hull for place, hull in world.hulls() if place.faction == faction.id]
    carriers = hulls + [garrison for garrison in world.garrisons.values() if garrison.faction == faction.id]
    ftp = faction.treasury + sum(figures.ship_points(hull, world.rules) for hull in hulls)
    return 50 * ftp + faction.change + sum(total_sgp(carrier.troops) for carrier in carriers)


@pytest.mark.parametrize("preset", [key for key, one in PRESETS.items() if not one.optional.fleets_take_worlds])
def test_every_preset_is_fair_and_gives_each_faction_a_force_that_can_invade(preset):
    plan = new_plan("Test", preset, seed=1)
    world = found_world(plan, "salt")
    assert plan.fairness().is_fair
    assert (len(world.factions), len(world.starmap.systems)) == (PRESETS[preset].factions, PRESETS[preset].systems)
    for faction in world.factions.values():
        fleets = world.fleets_of(faction.id)
        assert any(unit.is_shuttle for fleet in fleets for unit in fleet.troops)
        assert any(fleet.squadrons for fleet in fleets)
        assert world.garrisons[world.starmap.system(faction.capital).zones[0].id].bases


@pytest.mark.parametrize("edition", ["crossover", "ft2", "fleetbook"])
@pytest.mark.parametrize("budget", [0, 300, 2000, 9000])
def test_c1_forces_and_treasury_add_up_to_the_budget(edition, budget):
    rules = CampaignRules(space=Ruleset(edition=edition), starting_budget=budget)
    world = found_world(new_plan("Test", seed=1, rules=rules), "salt")
    for faction in world.factions.values():
        assert worth_in_sgp(world, faction) == 50 * (budget + 150)
        assert 150 <= faction.treasury < 250


def test_a_faction_may_have_its_own_budget_and_spend_it_itself():
    plan = new_plan("Test", "skirmish", seed=1)
    plan = replace(plan, forces="treasury", factions=(replace(plan.factions[0], budget=3000), plan.factions[1]))
    world = found_world(plan, "salt")
    assert [faction.treasury for faction in world.factions.values()] == [3150, 2150]
    assert not world.fleets


def test_c2_the_alliance_navigates_three_jumps():
    world = found_world(new_plan("Test", seed=1), "salt")
    assert {faction.name: faction.navigation for faction in world.factions.values()} == {"Empire": 2, "Alliance": 3}


def test_c13_secret_objectives_come_from_the_salt_and_lie_abroad():
    plan = new_plan("Test", "civil-war", seed=1)
    worlds = [found_world(plan, salt) for salt in "abcd"]
    assert digest(worlds[0]) == digest(found_world(plan, "a"))
    assert len({world.factions["empire"].secret_objectives for world in worlds}) > 1
    for world in worlds:
        prize = world.starmap.system(world.factions["empire"].secret_objectives[0].system)
        assert world.holder(prize.zones[0].id) != "empire"


def test_c1_generated_incomes_follow_the_settings():
    rules = CampaignRules(capital_income=400, least_world_income=100, most_world_income=200)
    plan = new_plan("Test", "warlords", seed=1, rules=rules)
    incomes = sorted(system.planet.income for system in plan.starmap.systems if system.planet)
    assert incomes[-6:] == [400] * 6
    assert 100 <= incomes[0] < incomes[-7] <= 200


def test_a_new_faction_redraws_a_generated_map_but_not_the_referees_own():
    plan = new_plan("Test", seed=1)
    assert with_factions(plan, plan.factions, 3).problems() == []
    own = with_own_map(plan, plan.starmap, plan.capitals)
    grown = with_factions(own, own.factions, 3)
    assert (grown.starmap, grown.problems()) == (own.starmap, ["no capital is chosen for Iron Regency"])
    assert with_fair_capitals(grown).problems() == []


def test_an_unfinished_plan_cannot_be_founded():
    plan = new_plan("Test", seed=1)
    cut = with_own_map(plan, StarMap(systems=plan.starmap.systems), plan.capitals)
    with pytest.raises(InputError, match="cannot start while no lane joins"):
        found_world(cut, "salt")
    twins = replace(plan, factions=(plan.factions[0], replace(plan.factions[0], name="EMPIRE")))
    assert [problem.split()[-1] for problem in twins.problems()] == ['"Empire"', "EMPIRE"]
