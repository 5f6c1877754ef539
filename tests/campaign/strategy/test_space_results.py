import pytest
from msgspec.structs import replace

from campaign.strategy import turn
from campaign.strategy.edits import SetRules
from campaign.strategy.events import AceKilled, FleetMoved, Payment, TroopsLostAboard
from campaign.strategy.orders import BuildTroops, Move
from campaign.strategy.world import digest
from groundbridge.result import GroundResult
from spacebattle.results.result import BattleResult, BoardingOutcome, SquadronOutcome
from spacebattle.ruleset import Ruleset
from spacebattle.ships.designs import Fitting, ShipDesign
from tabletop.errors import InputError
from tests.campaign.strategy.game import HERO, SQUAD, Game, marked


@pytest.fixture
def game():
    return Game()


def attack(game, *designs, **cargo):
    """Red comes from Birch to Cedar, where a Blue cruiser waits."""
    red, blue = game.fleet("red", "birch", *designs, **cargo), game.fleet("blue", "cedar", "Cruiser")
    game.resolve(red=[Move(fleet=red.id, to="cedar")])
    return red, blue


def test_c8_the_loser_retreats_the_way_it_came_when_the_turn_closes(game):
    red, blue = attack(game, "Cruiser")
    game.space("Blue", marked(red.ships[0], boxes=5))
    assert game.now(red).system == "cedar"
    game.close()
    assert (game.now(red).system, game.now(blue).system, game.now(red).ships[0].damage.boxes) == ("birch", "cedar", 5)


def test_c8_with_the_way_back_blocked_it_takes_the_nearest_open_system_toward_home(game):
    blocker = game.fleet("blue", "alder", "Cruiser")
    red = game.fleet("red", "birch", "Cruiser")
    game.fleet("blue", "cedar", "Cruiser")
    game.resolve(red=[Move(fleet=red.id, to="cedar")], blue=[Move(fleet=blocker.id, to="birch")])
    game.space("Blue")
    game.close()
    assert game.now(red).system == "void"


def test_c8_a_draw_does_not_change_who_has_the_orbit(game):
    red, blue = attack(game, "Victory")
    game.space(None)
    game.close()
    assert (game.now(red).system, game.now(blue).system) == ("birch", "cedar")


def test_c8_a_losers_ships_that_cannot_jump_are_captured_with_nothing_left_aboard(game):
    red, _ = attack(game, "Victory", "Carrier", troops=[SQUAD, HERO], squadrons=["TIE"])
    victory, carrier = red.ships
    game.space("Blue", marked(victory, lost=("ftl-1",)))
    prizes = next(fleet for fleet in game.world.fleets_of("blue") if fleet.name == "Prizes of Cedar")
    assert [(ship.id, ship.troops, ship.squadrons) for ship in prizes.ships] == [(victory.id, [], [])]
    assert len(game.ship(carrier).squadrons) == 1
    assert [(one.kind, one.captor) for one in game.world.prisoners.values()] == [("hero", "blue")]


def test_c8_a_winners_ship_that_jumped_out_ends_a_jump_away(game):
    red, _ = attack(game, "Cruiser", "Corvette")
    game.space("Red", marked(red.ships[1], "jumped"))
    game.close()
    assert {fleet.name: fleet.system for fleet in game.world.fleets_of("red")} == {
        "Red 1": "cedar",
        "Red 1 remnant": "birch",
    }


def test_x16_a_boarded_ship_changes_hands_and_the_boarders_count_their_dead(game):
    red, blue = attack(game, "Transport", troops=[SQUAD])
    boarder, target = red.ships[0], blue.ships[0]
    boarding = BoardingOutcome(turn=3, boarder=boarder.id, target=target.id, captured=True, boarder_sgp_lost=50)
    game.space("Red", marked(target, "captured"), boardings=(boarding,))
    assert [place.faction for place, hull in game.world.hulls() if hull.id == target.id] == ["red"]
    assert game.ship(boarder).troops[0].men_lost == 2


def test_x16_a_hero_left_behind_in_a_failed_boarding_is_a_prisoner_and_counts_in_the_loss(game):
    red, blue = attack(game, "Transport", troops=[SQUAD, HERO])
    boarder, target = red.ships[0], blue.ships[0]
    hero = boarder.troops[1]
    boarding = BoardingOutcome(
        turn=3, boarder=boarder.id, target=target.id, captured=False, boarder_sgp_lost=hero.sgp + 50, heroes_captured=1
    )
    game.space("Red", boardings=(boarding,))
    assert [(one.id, one.captor) for one in game.world.prisoners.values()] == [(hero.id, "blue")]
    assert [unit.men_lost for unit in game.ship(boarder).troops] == [2]


def test_x8_squadrons_of_a_lost_carrier_need_a_bay_or_a_hyperdrive(game):
    red, _ = attack(game, "Carrier", "Cruiser", squadrons=["TIE ace", "X-Wing"])
    base = game.base("red", "alder-north")
    game.space("Red", marked(red.ships[0], "destroyed"))
    game.close()
    game.play()
    assert [squadron.design.name for squadron in game.ship(base).squadrons] == ["X-Wing"]
    assert len(game.told("red", AceKilled)) == 1


def test_x7_an_ace_can_be_picked_off_while_his_squadron_lives(game):
    red, _ = attack(game, "Carrier", squadrons=["TIE ace"])
    game.space("Red", squadrons=(SquadronOutcome(id=red.squadrons[0].id, fighters=5, endurance=1, ace_lost=True),))
    assert [(one.fighters, one.design.ace) for one in game.now(red).squadrons] == [(5, False)]


def test_c9_x18_x19_the_sources_walker_takes_68_body_hits(game):
    red, _ = attack(game, "Victory", troops=["AT-AT", *[SQUAD] * 6, HERO, HERO])
    victory = red.ships[0]
    game.space("Red", marked(victory, boxes=6), loss_dice={victory.id: [6]})
    (losses,) = game.told("red", TroopsLostAboard)
    walker = game.ship(victory).troops[0]
    assert (losses.working.spaces_lost, walker.body_hits, walker.seats_lost) == (15, 68, 15)
    assert not game.told("blue", TroopsLostAboard)


def test_x18_only_the_boxes_lost_in_this_battle_kill_troops(game):
    red, _ = game.fleet("red", "cedar", "Transport", troops=[SQUAD]), game.fleet("blue", "cedar", "Cruiser")
    red.ships[0].damage = replace(red.ships[0].damage, boxes=9)
    game.resolve()
    game.space("Red", marked(red.ships[0]))
    assert game.now(red).troops == red.troops


def test_x18_a_fleet_book_hull_loses_troops_by_its_share_of_boxes():
    game = Game(space=Ruleset(edition="fleetbook"))
    trooper = ShipDesign(name="Trooper", hull="amphibious", mass=40, thrust=2, hull_boxes=10)
    red = game.fleet("red", "cedar", trooper, troops=[SQUAD] * 5)
    game.fleet("blue", "cedar", ShipDesign(name="Frigate", mass=20, thrust=4, systems=(Fitting("beam-1"),)))
    game.resolve()
    game.space("Red", marked(red.ships[0], boxes=3))
    assert sum(unit.strength for unit in game.now(red).troops) == 40 - 12


def test_c8_a_battle_names_the_ships_that_only_a_table_can_fight():
    game = Game(space=Ruleset(edition="fleetbook"))
    alien = ShipDesign(name="Alien", mass=40, thrust=4, stated_points=900, systems=(Fitting("k-gun", table_only=True),))
    red = game.fleet("red", "alder", alien)
    game.fleet("blue", "birch", ShipDesign(name="Monitor", mass=10, thrust=2, ftl=False))
    game.resolve(red=[Move(fleet=red.id, to="cedar")])
    assert game.battle.table_only == (red.ships[0].name,)


def test_c8_the_same_marks_give_the_same_world_however_they_are_listed(game):
    red, blue = attack(game, "Cruiser")
    from_engine = (marked(blue.ships[0]), marked(red.ships[0], lost=("battery-a-1", "screen-1")))
    by_hand = (marked(red.ships[0], lost=("screen-1", "battery-a-1")),)
    results = [BattleResult(winner="Red", ships=ships) for ships in (from_engine, by_hand)]
    assert len({digest(turn.apply_result(game.world, game.battle.key, result)[0]) for result in results}) == 1


def test_c8_a_bad_or_repeated_result_is_refused_and_changes_nothing(game):
    red, _ = attack(game, "Cruiser")
    battle, before = game.battle, digest(game.world)
    for result, cause in (
        (BattleResult(winner="Rde"), 'did you mean "Red"'),
        (BattleResult(winner="Red", ships=(marked(red.ships[0], boxes=99),)), "hull boxes"),
        (GroundResult(winner="attacker"), "other kind"),
    ):
        with pytest.raises(InputError, match=cause):
            game.result(result)
    assert digest(game.world) == before
    game.space("Red")
    with pytest.raises(InputError, match="is waiting for a result"):
        game.space("Red", battle=battle)


def test_a_turn_is_resolved_once_and_closed_once(game):
    with pytest.raises(InputError, match="turn 1 is not yet resolved"):
        game.close()
    game.resolve()
    with pytest.raises(InputError, match="turn 1 is already resolved"):
        game.resolve()


def test_c15_an_open_battle_holds_its_forces_and_its_world(game):
    game.garrison("blue", "cedar-north")
    red, _ = attack(game, "Cruiser")
    game.close()
    assert game.refusal("red", Move(fleet=red.id, to="alder")) == "Red 1 is held by the battle at Cedar"
    assert game.refusal("blue", BuildTroops(zone="cedar-north", type=SQUAD)) == "Cedar is locked by a battle"


def test_c15_income_is_held_until_the_result(game):
    game.garrison("blue", "cedar-north")
    attack(game, "Cruiser")
    game.close()
    game.resolve()
    game.close()
    game.resolve()
    game.space("Blue")
    game.close()
    paid = [(line.account, line.amount) for line in game.told("blue", Payment) if line.system == "cedar"]
    assert paid == [("held-income", 40), ("income", 20)]


def test_c15_a_fleet_that_arrives_turns_back_or_waits_and_makes_contact_afresh(game):
    waiting, wary = game.fleet("red", "alder", "Cruiser"), game.fleet("red", "alder", "Cruiser")
    _, blue = attack(game, "Cruiser")
    game.close()
    game.resolve(red=[Move(fleet=waiting.id, to="cedar"), Move(fleet=wary.id, to="cedar", at_battle="turn-back")])
    assert {one.fleet: one.halt for one in game.told("red", FleetMoved)[1:]} == {
        "Red 1": "waiting",
        "Red 2": "turned-back",
    }
    assert [len(side.ships) for side in game.battle.setup.sides] == [1, 1]
    game.space("Blue")
    game.close()
    game.resolve()
    assert [side.ships[0].id for side in game.battle.setup.sides] == [blue.ships[0].id, waiting.ships[0].id]


def test_c15_an_engagement_keeps_the_rules_that_it_began_under(game):
    game.join("Green")
    for faction in ("red", "blue", "green"):
        game.fleet(faction, "cedar", "Cruiser")
    game.resolve()
    game.edit(SetRules(rules=replace(game.world.rules, space_turn_limit=5)))
    game.space(game.battle.setup.sides[0].name)
    assert game.battle.setup.turn_limit == 30
