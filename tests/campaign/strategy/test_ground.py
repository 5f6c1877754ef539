import pytest

from campaign.strategy.events import Bombarded, PrisonerNews, ShuttlesFiredOn, TroopsHeldUp, TroopsMoved, ZoneTaken
from campaign.strategy.orders import Bombard, CoverZone, GroundAttack, Land, LiftOff, Move, Rescue
from campaign.strategy.steps.theatre import Theatre
from groundbridge.result import DownedFighter
from groundbridge.troops.units import Casualty, total_sgp
from spacebattle.results.result import LandingOutcome, SquadronOutcome
from tabletop.dice import Dice
from tests.campaign.strategy.game import HERO, SHUTTLE, SQUAD, Game, marked

NORTH, SOUTH = "cedar-north", "cedar-south"


@pytest.fixture
def game():
    return Game()


def invade(game, *designs, troops=(SQUAD, SQUAD), squadrons=(), **land):
    fleet = game.fleet("red", "cedar", *designs or ["Transport"], troops=troops, squadrons=squadrons)
    game.resolve(red=[Land(fleet=fleet.id, zone=NORTH, **land)])
    return fleet


def hindrances(game):
    return [held.cause for held in game.told("red", TroopsHeldUp)]


def test_c10_an_undefended_zone_is_simply_taken(game):
    game.garrison("blue", NORTH)
    invade(game)
    assert (game.battles, game.world.holder(NORTH), len(game.troops_in(NORTH))) == ([], "red", 2)
    assert [(taken.taker, taken.loser) for taken in game.told("blue", ZoneTaken)] == [("red", "blue")]


def test_c10_landings_that_name_no_units_share_them_evenly(game):
    fleet = game.fleet("red", "cedar", "Transport", troops=[SQUAD] * 4)
    game.resolve(red=[Land(fleet=fleet.id, zone=NORTH), Land(fleet=fleet.id, zone=SOUTH)])
    assert [len(game.troops_in(zone)) for zone in (NORTH, SOUTH)] == [2, 2]


def test_c10_a_share_is_dealt_again_when_a_later_order_names_its_units(game):
    fleet = game.fleet("red", "cedar", "Transport", troops=[SQUAD] * 4)
    shares = [Land(fleet=fleet.id, zone=NORTH), Land(fleet=fleet.id, zone=SOUTH)]
    game.resolve(red=[*shares, Land(fleet=fleet.id, zone=SOUTH, units=(fleet.troops[0].id,))])
    assert [len(game.troops_in(zone)) for zone in (NORTH, SOUTH)] == [3, 1]


def test_x20_a_shuttle_is_dealt_to_no_share_and_flies_where_boats_are_barred(game):
    game.base("blue", SOUTH)
    fleet = game.fleet("red", "cedar", "Transport", troops=[SHUTTLE, SQUAD, SQUAD])
    game.resolve(red=[Land(fleet=fleet.id, zone=NORTH), Land(fleet=fleet.id, zone=SOUTH)])
    assert hindrances(game) == []
    assert [unit.type.name for unit in game.troops_in(NORTH)] == [SQUAD]


def test_c10_one_unit_cannot_be_shared(game):
    fleet = game.fleet("red", "cedar", "Transport", name="Ferry", troops=[SQUAD])
    refusal = game.refusal("red", Land(fleet=fleet.id, zone=NORTH), Land(fleet=fleet.id, zone=SOUTH))
    assert refusal == "Ferry has 1 unit to share among 2 landings"


def test_c10_a_landing_ordered_with_a_long_route_happens_on_arrival(game):
    fleet = game.fleet("red", "alder", "Transport", troops=[SQUAD])
    game.play(red=[Move(fleet=fleet.id, to="dune"), Land(fleet=fleet.id, zone="dune-south")])
    assert game.world.holder("dune-south") is None
    game.play()
    assert game.world.holder("dune-south") == "red"


def test_c10_troops_land_once_the_orbit_is_won_less_those_who_died_aboard(game):
    game.fleet("blue", "cedar", "Cruiser")
    game.garrison("blue", NORTH, SQUAD)
    fleet = invade(game, troops=[SQUAD] * 3)
    game.space("Red", marked(fleet.ships[0], boxes=5))
    attacker = game.battle.battle.attacker
    assert sum(unit.strength for unit in attacker.units) == 24 - 8
    assert (len(attacker.ship_losses), game.battle.battle.orbit.holder) == (1, "attacker")


def test_c10_nobody_lands_if_the_orbit_is_lost(game):
    game.fleet("blue", "cedar", "Cruiser")
    fleet = invade(game)
    game.space("Blue")
    assert (hindrances(game), len(game.now(fleet).troops), game.world.holder(NORTH)) == (["orbit-not-won"], 2, None)


def test_x20_what_is_forced_down_stays_down_and_shares_only_the_damage_taken_before_it_left(game):
    game.fleet("blue", "cedar", "Cruiser")
    fleet = invade(game, forced=True)
    (entry,) = game.battle.setup.sides[1].landings
    left = LandingOutcome(id=entry.id, left_turn=3, ship_boxes=2, landed_turn=4)
    game.space("Blue", marked(fleet.ships[0], "destroyed"), landings=(left,))
    assert game.world.holder(NORTH) == "red"
    assert sum(unit.strength for unit in game.troops_in(NORTH)) == 16 - 3


@pytest.mark.parametrize("named", [True, False])
def test_x15_x20_a_shuttle_named_in_a_forced_landing_flies_even_where_boats_could_land(game, named):
    game.fleet("blue", "cedar", "Cruiser")
    fleet = game.fleet("red", "cedar", "Transport", troops=[SHUTTLE, *[SQUAD] * 5])
    shuttle, *squads = (unit.id for unit in fleet.troops)
    game.resolve(red=[Land(fleet=fleet.id, zone=NORTH, units=(shuttle, *squads) * named, forced=True)])
    trips = [(entry.shuttle, list(entry.units)) for entry in game.battle.setup.sides[1].landings]
    assert trips == ([(shuttle, squads[:3]), (None, squads[3:])] if named else [(None, [shuttle, *squads])])


def test_x20_later_landings_arrive_on_the_matching_ground_turn(game):
    game.fleet("blue", "cedar", "Cruiser")
    game.garrison("blue", NORTH, SQUAD)
    fleets = [game.fleet("red", "cedar", "Transport", troops=[SQUAD]) for _ in range(3)]
    game.resolve(red=[Land(fleet=fleet.id, zone=NORTH, forced=True) for fleet in fleets])
    first, second, _ = game.battle.setup.sides[1].landings
    landings = (
        LandingOutcome(id=first.id, left_turn=2, landed_turn=3),
        LandingOutcome(id=second.id, left_turn=4, landed_turn=5),
    )
    game.space("Red", landings=landings)
    assert sorted(arrival.turn for arrival in game.battle.battle.attacker.arrivals) == [1, 3, 7]


def test_x19_a_shuttle_that_loses_seats_before_it_leaves_takes_only_those_who_still_fit(game):
    game.fleet("blue", "cedar", "Cruiser")
    game.base("blue", NORTH)
    fleet = invade(game, troops=[SHUTTLE, *[SQUAD] * 3], forced=True)
    (entry,), transport = game.battle.setup.sides[1].landings, fleet.ships[0]
    left = LandingOutcome(id=entry.id, left_turn=3, ship_boxes=2, landed_turn=4)
    game.space("Blue", marked(transport, boxes=2), landings=(left,), loss_dice={transport.id: [6]})
    *squads, shuttle = game.troops_in(NORTH)
    assert (shuttle.seats, len(squads), len(game.now(fleet).troops)) == (22, 2, 1)


def test_x20_transit_boats_cannot_land_beside_a_base(game):
    game.base("blue", NORTH)
    invade(game)
    assert (hindrances(game), game.world.holder(NORTH)) == (["no-shuttle"], "blue")


def test_x20_nor_in_a_zone_that_fighters_cover(game):
    base = game.base("blue", SOUTH, "TIE")
    game.play(blue=[CoverZone(squadron=base.squadrons[0].id, zone=NORTH)])
    invade(game)
    assert hindrances(game) == ["no-shuttle"]


def test_x15_a_shuttle_runs_the_bases_fire_with_as_many_as_it_seats(game):
    fort = game.base("blue", NORTH)
    invade(game, troops=[SHUTTLE, *[SQUAD] * 4])
    (fire,) = game.told("red", ShuttlesFiredOn)
    assert (len(fire.dice), fire.shot_down, hindrances(game)) == (2, 0, ["no-room"])
    assert len(game.troops_in(NORTH)) == 4
    assert [base.id for base in game.world.garrisons[NORTH].bases] == [fort.id]


def test_x15_passengers_die_with_their_shuttle(game):
    for _ in range(4):
        game.base("blue", NORTH, "TIE", "Speeder")
    fleet = invade(game, troops=[SHUTTLE, SQUAD])
    assert (game.told("red", ShuttlesFiredOn)[0].shot_down, game.now(fleet).troops) == (1, [])
    assert game.world.holder(NORTH) == "blue"


def test_x14_ortillery_clears_a_base_for_the_boats_and_then_gives_no_support(game):
    game.base("blue", NORTH, design="Listening post")
    game.garrison("blue", NORTH, SQUAD)
    fleet = game.fleet("red", "cedar", "Victory", troops=[SQUAD])
    game.resolve(red=[Bombard(fleet=fleet.id, zones=(NORTH,)), Land(fleet=fleet.id, zone=NORTH)])
    assert game.told("blue", Bombarded)[0].destroyed
    assert [gun.mount for gun in game.battle.battle.attacker.ortillery] == ["ortillery-2"]


def test_c10_fighters_attack_bases_in_a_raid_before_anyone_lands(game):
    fort = game.base("blue", NORTH)
    fleet = game.fleet("red", "cedar", "Victory", troops=[SQUAD], squadrons=["TIE"])
    bombard = Bombard(fleet=fleet.id, zones=(NORTH,), ortillery=False, fighters=True)
    game.resolve(red=[bombard, Land(fleet=fleet.id, zone=NORTH)])
    game.space("Red", marked(fort, "destroyed"))
    assert game.world.holder(NORTH) == "red"


def test_x22_x23_support_is_shared_between_zones_by_priority(game):
    game.garrison("blue", NORTH, SQUAD)
    game.garrison("blue", SOUTH, SQUAD)
    game.fleet("blue", "cedar", "Corvette")
    fleet = game.fleet("red", "cedar", "Victory", troops=[SQUAD, SQUAD], squadrons=["TIE"])
    wings = game.fleet("red", "cedar", "Carrier", squadrons=["TIE", "TIE"]).squadrons
    north = Land(fleet=fleet.id, zone=NORTH, units=(fleet.troops[0].id,), priority=2)
    game.resolve(red=[north, Land(fleet=fleet.id, zone=SOUTH)])
    flown = (
        SquadronOutcome(id=wings[0].id, fighters=3, endurance=1),
        SquadronOutcome(id=wings[1].id, fighters=6, endurance=0),
    )
    game.space("Red", squadrons=flown)
    support = {one.zone: (len(one.battle.attacker.ortillery), len(one.battle.attacker.strikes)) for one in game.battles}
    assert support == {NORTH: (1, 1), SOUTH: (1, 2)}


def test_c11_casualties_spent_ortillery_and_a_downed_fighter_all_flow_back(game):
    game.garrison("blue", NORTH, SQUAD)
    fleet = invade(game, "Victory", squadrons=["TIE"])
    force = game.battle.battle.attacker
    cost = {
        "casualties": (Casualty(unit=force.units[0].id, men_lost=3),),
        "downed": DownedFighter(squadron=fleet.squadrons[0].id),
        "ortillery_spent": (force.ortillery[0].id,),
    }
    game.ground("attacker", attacker=cost)
    assert [unit.strength for unit in game.troops_in(NORTH)] == [5, 8]
    assert game.now(fleet).squadrons[0].fighters == 5
    assert game.view("red").ship_figures[fleet.ships[0].id].ortillery_loaded == 1


def test_c11_a_beaten_defender_falls_back_to_a_friendly_zone(game):
    game.garrison("blue", NORTH, SQUAD)
    game.garrison("blue", SOUTH)
    invade(game)
    game.ground("attacker")
    assert (game.world.holder(NORTH), len(game.troops_in(SOUTH))) == ("red", 1)


def test_c11_a_beaten_attacker_falls_back_to_its_ships(game):
    game.garrison("blue", NORTH, SQUAD)
    fleet = invade(game)
    game.ground("defender")
    assert (game.world.holder(NORTH), len(game.now(fleet).troops)) == ("blue", 2)


def test_c11_nobody_falls_back_into_a_zone_that_is_lost_in_the_same_fighting(game):
    game.garrison("blue", NORTH, SQUAD, HERO)
    game.garrison("blue", SOUTH, SQUAD)
    fleets = [game.fleet("red", "cedar", "Transport", troops=[SQUAD]) for _ in range(2)]
    game.resolve(red=[Land(fleet=fleets[0].id, zone=NORTH), Land(fleet=fleets[1].id, zone=SOUTH)])
    for battle in game.battles:
        game.ground("attacker", battle=battle)
    assert [len(game.troops_in(zone)) for zone in (NORTH, SOUTH)] == [1, 1]
    assert [news.news for news in game.told("blue", PrisonerNews)] == ["taken"]


def test_c1_victors_over_the_garrison_limit_go_back_aboard(game):
    game.garrison("blue", NORTH, SQUAD)
    fleet = invade(game, troops=["AT-AT"] * 3 + [SQUAD])
    game.ground("attacker")
    assert (total_sgp(game.troops_in(NORTH)), total_sgp(game.now(fleet).troops)) == (3000, 200)
    assert [moved.how for moved in game.told("red", TroopsMoved) if moved.crowded_out] == ["evacuated"]


def test_c10_troops_already_down_attack_another_zone_past_its_base(game):
    game.garrison("red", SOUTH, SQUAD)
    game.garrison("blue", NORTH, SQUAD)
    game.base("blue", NORTH, "Speeder")
    game.resolve(red=[GroundAttack(origin=SOUTH, zone=NORTH)])
    battle = game.battle.battle
    assert (battle.attacker.arrivals[0].by, battle.defender.bases[0].speeders) == ("march", 6)
    game.ground("attacker")
    assert [base.squadrons for base in game.world.garrisons[NORTH].bases] == [[]]


def test_c10_troops_are_lifted_off_by_a_fleet_that_has_just_arrived(game):
    game.garrison("red", NORTH, SQUAD, SQUAD)
    fleet = game.fleet("red", "alder", "Transport")
    game.play(red=[Move(fleet=fleet.id, to="cedar"), LiftOff(fleet=fleet.id, zone=NORTH)])
    assert (len(game.now(fleet).troops), game.troops_in(NORTH), game.world.holder(NORTH)) == (2, [], "red")


def lose_an_ace(game):
    game.garrison("blue", NORTH, SQUAD)
    fleet = invade(game, "Victory", squadrons=["TIE ace"])
    game.ground("defender", attacker={"downed": DownedFighter(squadron=fleet.squadrons[0].id, ace="captured")})
    game.close()
    (prisoner,) = game.view("red").prisoners.values()
    return fleet, prisoner


def test_c11_x25_a_captured_ace_is_rescued_in_the_portal_ambush_and_flies_again(game):
    fleet, prisoner = lose_an_ace(game)
    assert (prisoner.zone, game.now(fleet).squadrons[0].design.ace) == (NORTH, False)
    game.resolve(red=[Rescue(prisoner=prisoner.id, fleet=fleet.id)])
    assert (game.battle.battle.kind, game.battle.battle.hostage.name) == ("rescue", prisoner.name)
    game.ground("attacker")
    game.close()
    assert (game.world.prisoners, game.world.holder(NORTH)) == ({}, "blue")
    assert (game.now(fleet).squadrons[0].design.ace, len(game.now(fleet).troops)) == (True, 2)


def test_c11_the_prisoners_escort_is_a_match_for_the_rescuers_and_no_more(game):
    fleet, prisoner = lose_an_ace(game)
    game.garrison("blue", NORTH, "AT-AT", SQUAD, SQUAD, SQUAD)
    game.resolve(red=[Rescue(prisoner=prisoner.id, fleet=fleet.id)])
    guards = game.battle.battle.defender.units
    assert [unit.type.name for unit in guards] == [SQUAD, SQUAD]
    game.ground("attacker", defender={"casualties": (Casualty(unit=guards[0].id, men_lost=8, destroyed=True),)})
    assert total_sgp(game.troops_in(NORTH)) == 1600


def test_c11_a_failed_rescue_leaves_the_prisoner_where_he_is(game):
    fleet, prisoner = lose_an_ace(game)
    game.resolve(red=[Rescue(prisoner=prisoner.id, fleet=fleet.id)])
    game.ground("defender")
    game.close()
    assert list(game.world.prisoners.values()) == [prisoner]


def test_c11_taking_the_zone_frees_a_captured_hero(game):
    game.garrison("blue", NORTH, SQUAD)
    fleet = invade(game, troops=[HERO, SQUAD])
    game.ground("defender", attacker={"captured": (fleet.troops[0].id,)})
    game.close()
    game.resolve(red=[Land(fleet=fleet.id, zone=NORTH)])
    game.ground("attacker")
    game.close()
    assert [unit.type.name for unit in game.troops_in(NORTH)] == [SQUAD, HERO]


@pytest.mark.parametrize(("aim", "system", "squadrons_left"), [("guns", "pdaf", 2), ("bays", "fighter-bay", 0)])
def test_x14_ortillery_aimed_at_systems_does_1d6_and_wrecks_one_on_4(game, monkeypatch, aim, system, squadrons_left):
    monkeypatch.setattr(Theatre, "dice", lambda *_: Dice(script=[2, 3, 1, 4, 2, 6]))
    game.base("blue", NORTH, "TIE", "TIE")
    fleet = game.fleet("red", "cedar", "Victory")
    game.resolve(red=[Bombard(fleet=fleet.id, zones=(NORTH,), aim=aim)])
    (base,) = game.world.garrisons[NORTH].bases
    assert (base.damage.boxes, base.damage.needled) == (5, (f"{system}-1", f"{system}-2"))
    assert (len(base.squadrons), len(game.now(fleet).ships[0].damage.spent)) == (squadrons_left, 3)
    assert game.told("blue", Bombarded)[0].needle_dice == (3, 4, 6)


def test_x14_ortillery_with_nothing_to_aim_at_says_so(game):
    game.base("blue", NORTH, design="Listening post")
    fleet = game.fleet("red", "cedar", "Victory")
    game.resolve(red=[Bombard(fleet=fleet.id, zones=(NORTH,), aim="bays")])
    assert (hindrances(game), game.now(fleet).ships[0].damage.spent) == (["nothing-to-aim-at"], ())


def test_h7_the_prisoners_escort_takes_an_officer_if_the_garrison_has_one(game):
    fleet, prisoner = lose_an_ace(game)
    game.garrison("blue", NORTH, SQUAD, SQUAD, "Rebel hero")
    game.resolve(red=[Rescue(prisoner=prisoner.id, fleet=fleet.id)])
    assert [unit.type.officer for unit in game.battle.battle.defender.units] == [True, False]


def test_c10_orders_that_come_to_nothing_are_reported(game):
    game.base("blue", NORTH)
    game.fleet("blue", "cedar", "Cruiser")
    fleet = game.fleet("red", "cedar", "Victory", "Corvette", troops=[SQUAD])
    game.resolve(red=[Bombard(fleet=fleet.id, zones=(NORTH, SOUTH)), Land(fleet=fleet.id, zone=NORTH)])
    game.space("Red", marked(fleet.ships[0], "destroyed"))
    assert hindrances(game) == ["no-ortillery", "no-base", "no-troops"]
