from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.strategy import orders, turn
from campaign.strategy.events import events_for
from campaign.strategy.orders import BuildShip, BuildTroops, Move, Rename, Scrap, SetStance
from campaign.strategy.orders.advice import warnings
from campaign.strategy.reports import turn_report
from campaign.strategy.setup import building
from campaign.strategy.state import streams
from campaign.strategy.state.factions import SecretObjective
from campaign.strategy.view import faction_view, referee_view
from tests.campaign.strategy.chance import whims
from tests.campaign.strategy.game import SHIPS, SQUAD, SQUADRONS, Game, marked


@pytest.fixture
def game():
    return Game()


def test_c14_a_faction_sees_where_it_has_forces_and_one_jump_from_a_sensor_base(game):
    game.fleet("red", "void", "Corvette")
    game.base("red", "alder-north")
    assert game.view("red").in_sight == ("alder", "void")
    game.base("red", "alder-south", design="Listening post")
    assert game.view("red").in_sight == ("alder", "birch", "void")


def test_c14_an_enemy_fleet_shows_as_counts_alone(game):
    enemy = game.fleet("blue", "alder", "Victory", "Cruiser", "Corvette", "Corvette", name="Secret", troops=[SQUAD])
    (seen,) = game.view("red").enemies_at("alder")
    assert (seen.capitals, seen.cruisers, seen.escorts, seen.ships) == (1, 1, 2, ())
    sent = msgspec.json.encode(game.view("red")).decode()
    assert not any(secret in sent for secret in ("Secret", enemy.ships[0].id, enemy.ships[0].name, enemy.troops[0].id))


@pytest.mark.parametrize(("escort", "named"), [("Corvette", True), ("Jammer", False)])
def test_c14_sensors_show_more_and_ecm_takes_a_grade_off(game, escort, named):
    game.fleet("red", "cedar", "Scout")
    game.fleet("blue", "cedar", "Cruiser", escort)
    cruiser = game.view("red").enemies_at("cedar")[0].ships[0]
    assert (cruiser.design, cruiser.name is not None) == ("Cruiser", named)


def test_c14_battle_shows_the_enemys_designs_and_damage(game):
    game.fleet("red", "alder", "Cruiser")
    enemy = game.fleet("blue", "alder", "Victory")
    game.resolve()
    game.space("Blue", marked(enemy.ships[0], boxes=4))
    game.close()
    assert game.view("red").enemies_at("alder")[0].ships[0].damage.boxes == 4
    assert list(game.view("red").known_designs["blue"]) == ["Victory"]


def test_c14_a_design_met_in_battle_comes_without_its_notes_its_navy_or_its_squadrons(game):
    game.fleet("red", "alder", "Cruiser")
    (enemy,) = game.fleet("blue", "alder", "Victory").ships
    plain = enemy.design
    enemy.design = msgspec.structs.replace(plain, notes="Bait.", navy="For the rush on Red", carries=SQUADRONS[:1])
    game.resolve()
    game.space("Blue")
    game.close()
    assert game.view("red").known_designs["blue"] == {"Victory": plain}


def test_c14_a_system_out_of_sight_keeps_its_dated_sighting(game):
    scout = game.fleet("red", "cedar", "Corvette")
    game.garrison("blue", "cedar-north", SQUAD)
    game.play(red=[Move(fleet=scout.id, to="alder")], blue=[BuildTroops(zone="cedar-north", type="AT-AT")])
    game.play()
    sighting = game.view("red").sightings["cedar"]
    assert (sighting.turn, [zone.sgp for zone in sighting.zones]) == (1, [500])


def test_c2_allies_share_sight_until_they_part(game):
    building.ally(game.world, "red", "blue")
    assert game.view("red").in_sight == ("alder", "elm")
    game.play(red=[orders.BreakAlliance(faction="blue")])
    assert game.view("red").in_sight == ("alder",)


def test_c14_a_rivals_id_is_refused_in_the_same_words_as_a_made_up_one(game):
    enemy = game.fleet("blue", "elm", "Victory", troops=[SQUAD], squadrons=["TIE"])
    for real in (enemy.id, enemy.ships[0].id, enemy.troops[0].id, enemy.squadrons[0].id):
        probes = [[Scrap(target=one), Rename(target=one, name="X"), Move(fleet=one, to="birch")] for one in (real, "x")]
        answers = [[(r.words, r.refusal) for r in orders.review_orders(game.view("red"), probe)] for probe in probes]
        assert answers[0] == answers[1]


def test_c14_a_ships_id_and_name_do_not_depend_on_what_else_its_faction_builds():
    corvettes = []
    for others in ([], [BuildShip(system="elm", design="Scout"), BuildTroops(zone="elm-north", type=SQUAD)]):
        game = Game()
        game.play(blue=[*others, BuildShip(system="elm", design="Corvette")])
        corvettes += [hull for _, hull in game.world.hulls() if hull.design.name == "Corvette"]
    assert corvettes[0] == corvettes[1]


def test_the_referee_sees_everything_but_the_dice(game):
    fleets = game.fleet("red", "cedar", "Cruiser"), game.fleet("blue", "cedar", "Cruiser")
    game.resolve()
    view = referee_view(game.world)
    assert (view.fleets.keys(), view.secrets.keys()) == ({fleet.id for fleet in fleets}, {"red", "blue"})
    assert "seed" not in msgspec.json.encode(view).decode()


def _hide_secrets(game, picket, chance):
    """Change at random all that Red cannot know, and return secret orders for Blue."""
    blue = game.world.factions["blue"]
    blue.treasury = chance.randint(0, 2000)
    blue.secret_objectives = (SecretObjective(system=chance.choice(["elm", "dune"]), points=chance.randint(1, 9)),)
    picket.name, picket.ships[0].name = f"Picket {chance.random()}", f"Ship {chance.random()}"
    for _ in range(chance.randint(0, 3)):
        building.add_troops(game.world, picket.ships[0], SQUAD)
    if chance.random() < 0.5:
        game.base("blue", "dune-north", *["X-Wing"] * chance.randint(0, 2))
    afloat = [design.name for design in SHIPS if design.hull != "base"]
    fleets = [game.fleet("blue", "elm", *chance.sample(afloat, 2)) for _ in range(chance.randint(0, 3))]
    return [
        BuildShip(system="elm", design=chance.choice(afloat)),
        BuildTroops(zone="elm-south", type=SQUAD, count=chance.randint(1, 4)),
        SetStance(fleet=picket.id, stance="stand-off", break_off_percent=chance.randint(1, 100)),
        *(Move(fleet=fleet.id, to="dune") for fleet in fleets if chance.random() < 0.5),
    ]


def _all_that_red_gets(secrets):
    game = Game()
    own, picket = game.fleet("red", "birch", "Cruiser", stance="stand-off"), game.fleet("blue", "cedar", "Transport")
    secret_orders = _hide_secrets(game, picket, Random(secrets))
    view = game.view("red")
    tried = whims(view, Random(0))
    received = [view, orders.review_orders(view, tried), warnings(view, tried)]
    written = {"red": [Move(fleet=own.id, to="cedar")], "blue": secret_orders}
    resolved, events = turn.resolve_orders(game.world, written, "seed")
    closed, more = turn.close_turn(resolved, "seed")
    last = faction_view(closed, "red")
    received += [
        faction_view(resolved, "red"),
        last,
        events_for("red", events + more),
        turn_report(last, events + more),
    ]
    return msgspec.json.encode(received)


@settings(max_examples=25)
@given(st.integers(1, 10_000))
def test_c14_changing_anything_hidden_leaves_a_factions_views_reports_and_refusals_the_same(secrets):
    assert _all_that_red_gets(secrets) == _all_that_red_gets(0)


def test_c17_a_published_seed_matches_its_commitment_and_differs_each_turn():
    seed = streams.turn_seed("secret", 1)
    assert seed != streams.turn_seed("secret", 2)
    assert streams.commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_c17_a_battles_dice_follow_from_the_turns_seed_whatever_happens_elsewhere():
    seeds = []
    for elsewhere in ([], ["birch", "void"]):
        game = Game()
        for system in ("cedar", *elsewhere):
            game.fleet("red", system, "Cruiser")
            game.fleet("blue", system, "Cruiser")
        game.resolve()
        seeds += [battle.seed for battle in game.battles if battle.system == "cedar"]
    assert seeds == [streams.stream_seed("seed 1", "cedar", "battle 1-cedar-space-1")] * 2
