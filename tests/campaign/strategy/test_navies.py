from collections import Counter

import pytest
from msgspec.structs import replace

from campaign.strategy.presets import found_world, new_plan
from campaign.strategy.presets.founding import balanced_force
from campaign.strategy.settings import CampaignRules
from campaign.strategy.state import figures
from groundbridge.troops.units import total_sgp
from spacebattle.catalogue import starter_designs
from spacebattle.ruleset import Ruleset
from spacebattle.ships.designs import Fitting, ShipDesign, SquadronDesign

FLEET_BOOK = CampaignRules(space=Ruleset(edition="fleetbook"))
GUNS = (Fitting("fire-control"), Fitting("beam-2"))
WASPS = SquadronDesign(name="Wasps", options=("fast",))
FRIGATE = ShipDesign(name="Tern", mass=24, thrust=4, systems=GUNS)
CARRIER = ShipDesign(name="Roost", mass=100, thrust=2, systems=(Fitting("fighter-bay", count=3),), carries=(WASPS,) * 3)


def plan_with(rules=FLEET_BOOK, **changes):
    plan = new_plan("Test", "skirmish", seed=1, rules=rules)
    return replace(plan, factions=(replace(plan.factions[0], **changes), plan.factions[1]))


def hulls_of(world):
    return [hull for place, hull in world.hulls() if place.faction == "empire"]


def test_c1_an_own_navy_replaces_the_starter_warships_and_can_still_invade():
    plan = plan_with(ships=(FRIGATE, CARRIER))
    world = found_world(plan, "salt")
    designs = {"Tern", "Roost", "Assault Transport", "Bombard Frigate", "Garrison Base"}
    assert set(world.factions["empire"].ship_designs) == designs
    hulls = hulls_of(world)
    assert Counter(hull.design.name for hull in hulls) == balanced_force(plan, plan.factions[0])
    assert {hull.design.name for hull in hulls} == designs
    assert {squadron.design for hull in hulls if hull.design == CARRIER for squadron in hull.squadrons} == {WASPS}
    assert any(unit.is_shuttle for hull in hulls for unit in hull.troops)


def test_c1_a_navy_with_its_own_troopship_is_lent_none():
    liner = ShipDesign(name="Liner", hull="merchant", mass=40, thrust=2, troop_mass=16)
    world = found_world(plan_with(ships=(FRIGATE, liner)), "salt")
    assert "Assault Transport" not in world.factions["empire"].ship_designs
    assert all(len(hull.troops) > 1 for hull in hulls_of(world) if hull.design == liner)


def test_x5_where_troop_space_is_free_an_own_navys_warships_have_it():
    rules = CampaignRules(space=Ruleset(edition="fleetbook", warship_troops_use_mass=False))
    world = found_world(plan_with(rules, ships=(FRIGATE,), starting_ships={"Tern": 1}), "salt")
    (tern,) = hulls_of(world)
    assert (figures.sheet(tern, rules).troop_spaces, len(tern.troops)) == (30, 1)


def test_with_subships_in_play_a_force_has_one_and_its_warships_have_boarders():
    world = found_world(plan_with(CampaignRules(space=Ruleset(modules=("subships",)))), "salt")
    warships = [hull for hull in hulls_of(world) if hull.design.hull == "warship"]
    assert [hull.design.name for hull in warships if hull.subship] == ["Shadow Corvette"]
    assert {unit.type.name for hull in warships for unit in hull.troops} == {"Spacetrooper squad"}


@pytest.mark.parametrize("spare", [0, 10, 900])
def test_c1_chosen_ships_are_all_bought_and_troops_take_only_what_is_left(spare):
    chosen = {"Tern": 3, "Roost": 1, "Assault Transport": 2}
    plan = plan_with(ships=(FRIGATE, CARRIER), starting_ships=chosen)
    prices = plan.starting_prices(plan.factions[0])
    cost = sum(prices[name] * count for name, count in chosen.items())
    world = found_world(plan_with(ships=(FRIGATE, CARRIER), starting_ships=chosen, budget=cost + spare), "salt")
    hulls, faction = hulls_of(world), world.factions["empire"]
    assert Counter(hull.design.name for hull in hulls) == chosen
    assert sum(figures.ship_points(hull, world.rules) for hull in hulls) == cost
    holders = hulls + [garrison for garrison in world.garrisons.values() if garrison.faction == "empire"]
    troops = sum(total_sgp(holder.troops) for holder in holders)
    assert faction.treasury >= FLEET_BOOK.war_chest
    assert (bool(troops), 50 * faction.treasury + faction.change + troops) == (bool(spare), 50 * (spare + 150))


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"starting_ships": {"Tern": 40}}, "the starting ships of Empire cost 2,480 FTP, and the budget is 2,000"),
        (
            {"starting_ships": {"Turn": 1}},
            'the starting ships of Empire include an unknown design "Turn"; did you mean "Tern"?',
        ),
        ({"rules": CampaignRules()}, "the navy of Empire has designs that these rules do not allow: Tern"),
        ({"ships": (FRIGATE, FRIGATE)}, 'the navy of Empire has 2 designs named "Tern"'),
    ],
)
def test_a_navy_that_cannot_start_says_why(changes, problem):
    assert plan_with(**{"ships": (FRIGATE,)} | changes).problems() == [problem]


def test_c12_a_fleet_book_starter_is_built_no_slower_than_its_crossover_twin():
    pairs = zip(starter_designs("empire", "fleetbook").ships, starter_designs("empire").ships, strict=True)
    turns = [
        (figures.build_turns(heavy, FLEET_BOOK), figures.build_turns(twin, CampaignRules())) for heavy, twin in pairs
    ]
    assert turns[0] == (4, 4)
    assert all(fleet_book <= crossover for fleet_book, crossover in turns)


def test_c1_the_change_from_a_dear_navy_is_not_spent_on_more_support_ships():
    capitals = [
        ShipDesign(name=f"Crown {mass}", mass=mass, thrust=4, systems=GUNS, role="Battleship") for mass in (300, 900)
    ]
    plan = plan_with(ships=(FRIGATE, *capitals))
    force = balanced_force(plan, plan.factions[0])
    assert (force["Crown 300"], force["Assault Transport"], force["Bombard Frigate"]) == (1, 2, 1)
    assert force["Tern"] > 3
