"""The rules that are off by default, each by itself and then all at once between bots."""

from collections import Counter

import pytest
from msgspec.structs import replace

from campaign.strategy import bots, events, reports
from campaign.strategy.audit import reconcile
from campaign.strategy.edits import SetHolder, SetResearchTree
from campaign.strategy.optional_rules import OptionalRules
from campaign.strategy.orders import Ally, BuildBase, BuildShip, BuildTroops, LaunchProbe, Move, Research
from campaign.strategy.presets import PRESETS, found_world, new_plan
from campaign.strategy.presets.neutrals import post_neutral_fleets
from campaign.strategy.research.locks import design_needs
from campaign.strategy.research.tree import Advance, _standard_advances, standard_tree
from campaign.strategy.settings import CampaignRules
from campaign.strategy.setup import building
from campaign.strategy.state.factions import NEUTRAL
from campaign.strategy.state.invariants import check_world
from campaign.strategy.turn import apply_results, close_turn, open_battles, resolve_orders
from campaign.strategy.view import faction_view
from groundbridge.troops.starters import STARTER_CATALOGUE
from spacebattle.editions import all_editions
from spacebattle.ruleset import Ruleset
from tabletop.errors import InputError
from tests.campaign.strategy.chance import chance_result
from tests.campaign.strategy.game import SQUAD, Game
from tests.campaign.strategy.self_play import settle


def game_with(seed="seed", **options):
    return Game(seed=seed, least_armed_points=100, optional=OptionalRules(**options))


def story(game, faction):
    report = reports.turn_report(game.view(faction), game.events)
    return " ".join(line.text for section in report.sections for line in section.lines)


def test_c22_a_strong_enough_fleet_takes_an_unheld_world_on_arrival():
    game = game_with(fleets_take_worlds=True)
    strong = game.fleet("red", "alder", "Cruiser")
    game.fleet("red", "cedar", "Cruiser", stance="withdraw")
    game.fleet("blue", "dune", "Transport", "Transport", "Corvette")
    game.play(red=[Move(fleet=strong.id, to="birch")])
    holders = [game.world.holder(zone) for zone in ("birch-north", "birch-south", "cedar-north", "dune-north")]
    assert holders == ["red", "red", None, None]
    assert "You took North on Birch." in story(game, "red")
    assert game.refusal("red", BuildTroops(zone="alder-north", type=SQUAD)) == "this campaign has no troops"


def test_c22_an_enemys_world_falls_after_a_turn_of_siege_and_its_bases_count():
    game = game_with(fleets_take_worlds=True)
    game.garrison("blue", "birch-north")
    base = game.base("blue", "cedar-north", "TIE")
    first, second = (game.fleet("red", "alder", "Cruiser") for _ in range(2))
    game.world.factions["red"].navigation = 3
    game.play(red=[Move(fleet=first.id, to="birch"), Move(fleet=second.id, to="cedar")])
    assert game.world.holder("birch-north") == "blue"
    assert [(one.system, one.cause) for one in game.told("blue", events.WorldHeldOut)] == [("birch", "siege")]
    assert "Cedar held out behind its bases" in story(game, "red")
    game.play()
    assert (game.world.holder("birch-north"), game.world.holder("cedar-north")) == ("red", "blue")
    game.fleet("red", "cedar", "Victory")
    game.play()
    assert (game.world.holder("cedar-north"), game.ship(base).squadrons) == ("red", [])


def test_c22_a_die_and_no_name_decides_between_equal_allies():
    takers = set()
    for seed in range(8):
        game = game_with(str(seed), fleets_take_worlds=True)
        building.ally(game.world, "red", "blue")
        for faction in ("red", "blue"):
            game.fleet(faction, "cedar", "Cruiser")
        game.play()
        takers.add(game.world.holder("cedar-north"))
    assert takers == {"red", "blue"}


def test_c23_a_view_is_the_same_whatever_an_unscouted_world_is_worth():
    game, richer = game_with(hidden_worth=True), game_with(hidden_worth=True)
    starmap = richer.world.starmap
    cedar = starmap.system("cedar")
    cedar = replace(cedar, planet=replace(cedar.planet, income=777, defenders=50, yard_size=9))
    richer.world.starmap = replace(
        starmap, systems=tuple(cedar if one.id == "cedar" else one for one in starmap.systems)
    )
    for one in (game, richer):
        scout = one.fleet("red", "alder", "Scout")
    assert game.view("red") == richer.view("red")
    assert game.view("red").unscouted == ("birch", "cedar", "dune")
    assert game.view("red").starmap.system("elm").planet.income == 150
    richer.play(red=[LaunchProbe(ship=scout.ships[0].id, target="cedar")])
    richer.play()
    assert richer.view("red").starmap.system("cedar") == cedar
    assert story(richer, "red").count("Cedar is scouted: it pays 777 FTP a turn.") == 1
    assert "cedar" in richer.view("blue").unscouted


def test_c24_neutrals_bar_an_orbit_scatter_when_beaten_and_are_no_players():
    game = game_with(neutral_fleets=5, fleets_take_worlds=True)
    post_neutral_fleets(game.world)
    assert sorted(fleet.system for fleet in game.world.fleets_of(NEUTRAL)) == ["birch", "cedar", "dune"]
    bold, wary = game.fleet("red", "alder", "Cruiser"), game.fleet("blue", "elm", "Cruiser", stance="stand-off")
    assert not game.view("red").sightings.get("birch")
    game.resolve(red=[Move(fleet=bold.id, to="birch")], blue=[Move(fleet=wary.id, to="dune")])
    game.space("Red")
    game.close()
    assert (game.world.holder("birch-north"), game.world.holder("dune-north")) == ("red", None)
    assert sorted(fleet.system for fleet in game.world.fleets_of(NEUTRAL)) == ["cedar", "dune"]
    assert "scattered" in story(game, "red") and "scattered" not in story(game, "blue")
    assert {row.faction for row in reports.standings(game.view("red"))} == {"red", "blue"}
    assert {faction for faction, _ in game.told("red", events.Standings)[0].scores} == {"red", "blue"}
    assert game.treasury(NEUTRAL) == 0
    assert game.refusal("red", Ally(faction=NEUTRAL))
    with pytest.raises(InputError, match="can hold no zone"):
        game.edit(SetHolder(zone="cedar-north", faction=NEUTRAL))


def test_c25_a_yard_holds_so_much_mass_until_its_ships_are_delivered():
    game = game_with(yard_capacity=True)
    game.world.factions["red"].treasury = 5000
    victory, cruiser, corvette = (BuildShip(system="alder", design=name) for name in ("Victory", "Cruiser", "Corvette"))
    assert game.refusal("red", victory, corvette, corvette, BuildBase(zone="alder-north", design="Fort")) is None
    assert game.refusal("red", victory, cruiser) == (
        "Cruiser is of MASS 32, and the yard at North on Alder has room for 28 of its 100"
    )
    game.play(red=[victory, corvette])
    assert game.view("red").zone_figures["alder-north"].yard_free == 28
    assert game_with().refusal("red", *[cruiser] * 4) is None


TREE = (
    Advance(id="big", name="Big hulls", cost=100, hulls=("capital",)),
    Advance(id="guns", name="Siege guns", cost=50, needs=("big",), systems=("ortillery",), troops=(SQUAD,)),
)


def test_c25_a_bot_builds_only_what_its_yards_can_hold():
    game = game_with(yard_capacity=True)
    alder, *others = game.world.starmap.systems
    small = replace(alder, planet=replace(alder.planet, yard_size=35))
    game.world.starmap = replace(game.world.starmap, systems=(small, *others))
    game.play(red=bots.orders_for(game.view("red")))
    assert [build.ship.design.name for build in game.world.builds.values() if build.ship] in (
        ["Cruiser"],
        ["Transport"],
    )


def test_c28_advances_are_paid_for_in_order_and_unlock_hulls_systems_and_troops():
    game = game_with(research=True)
    game.edit(SetResearchTree(advances=TREE))
    victory, squad = BuildShip(system="alder", design="Victory"), BuildTroops(zone="alder-north", type=SQUAD)
    assert game.refusal("red", victory) == "for Victory you must first research Big hulls and Siege guns"
    assert game.refusal("red", squad) == "for Army squad you must first research Siege guns"
    assert "first research Big hulls" in game.refusal("red", Research(advance="big"), Research(advance="guns"))
    rival = game.view("blue")
    game.play(red=[Research(advance="big", ftp=60)])
    game.play(red=[Research(advance="big", ftp=500)])
    game.play(red=[Research(advance="guns")])
    assert [one.amount for one in game.told("red", events.Payment) if one.account == "research"] == [-60, -40, -50]
    assert "Research into Big hulls is complete. It unlocks: Capital hulls." in story(game, "red")
    assert (game.refusal("red", victory), game.refusal("red", squad)) == (None, None)
    assert game.view("blue").research_tree == rival.research_tree and "Research into" not in story(game, "blue")
    assert game_with().refusal("red", Research(advance="big")) == "this campaign has no research"


def test_c28_an_edited_tree_keeps_progress_refunds_what_is_gone_and_must_be_sound():
    game = game_with(research=True)
    spare = Advance(id="spare", name="Spare", cost=90)
    game.edit(SetResearchTree(advances=(*TREE, spare)))
    game.play(red=[Research(advance="big", ftp=60), Research(advance="spare", ftp=25)])
    game.edit(SetResearchTree(advances=(replace(TREE[0], name="Great hulls", cost=50), TREE[1])))
    game.play()
    assert [one.amount for one in game.told("red", events.Payment) if one.account == "refund"] == [25, 10]
    assert game.world.factions["red"].advances == ("big",)
    for advances, cause in (
        ((replace(TREE[0], needs=("guns",)), TREE[1]), "in a circle"),
        (TREE[1:], 'needs an unknown advance "big"'),
        ((replace(spare, systems=("ortilery",)),), "unknown system"),
        ((spare, spare), "two advances have the id"),
        ((), "1 to 100 advances"),
    ):
        with pytest.raises(InputError, match=cause):
            game.edit(SetResearchTree(advances=advances))


def test_c28_the_standard_tree_names_real_things_and_leaves_each_navy_a_first_fleet():
    unlocked = set()
    for edition in all_editions():
        rules = CampaignRules(space=Ruleset(edition=edition), optional=OptionalRules(research=True))
        unlocked |= {
            one for advance in standard_tree(rules, STARTER_CATALOGUE) for one in advance.systems + advance.troops
        }
        world = found_world(new_plan("War", "skirmish", seed=1, rules=rules), "salt")
        assert not any(design_needs(hull.design, world.research_tree, (), rules) for _, hull in world.hulls())
        assert all(faction.treasury < 400 for faction in world.factions.values())
    assert unlocked >= {one for advance in _standard_advances() for one in advance.systems + advance.troops}


def test_c29_a_faction_raises_the_army_that_it_chose_whatever_its_navy():
    plan = new_plan("War", "skirmish", seed=1)
    clones = replace(STARTER_CATALOGUE[0], name="Clone squad", army="Republic")
    factions = replace(plan.factions[0], army="Republic"), replace(plan.factions[1], army="")
    assert 'unknown army "Republic"' in replace(plan, factions=factions).problems()[0]
    world = found_world(replace(plan, factions=factions, troop_types=(*STARTER_CATALOGUE, clones)), "salt")
    assert faction_view(world, "empire").troop_types == (clones,)
    assert {unit.type for fleet in world.fleets_of("empire") for unit in fleet.troops} == {clones}
    assert faction_view(world, "alliance").troop_types == world.troop_types


@pytest.mark.parametrize("preset", ["space-only", "skirmish"])
def test_bots_play_every_optional_rule_at_once_and_the_books_balance(preset):
    rules = PRESETS[preset].rules
    options = replace(rules.optional, hidden_worth=True, neutral_fleets=5, yard_capacity=True, research=True)
    world = found_world(new_plan("War", preset, seed=3, factions=2, rules=replace(rules, optional=options)), "salt")
    seen = Counter()
    for turn in range(8):
        before, seed = world, f"seed {turn}"
        orders = {key: bots.orders_for(faction_view(world, key)) for key in world.factions}
        world, told = resolve_orders(world, orders, seed, fight=chance_result)
        while battles := open_battles(world):
            results = {
                one.key: settle(one) if hasattr(one, "zone") else chance_result(one.setup, one.seed) for one in battles
            }
            world, news = apply_results(world, results)
            told += news
        world, news = close_turn(world, seed)
        assert reconcile(before, told + news, world) == []
        check_world(world)
        reports.turn_report(faction_view(world, "empire"), told + news)
        seen.update(type(event) for event in told + news)
        if world.outcome:
            break
    assert seen[events.OrderFailed] == 0
    assert all(
        seen[kind] for kind in (events.ZoneTaken, events.WorldScouted, events.Discovered, events.SpaceBattleFought)
    )
