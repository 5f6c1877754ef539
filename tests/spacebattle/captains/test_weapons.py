import pytest

from spacebattle import Action, Attacks, Damage, Doctrine, Fire, Fitting, Orders, Repairs, ShipOrder
from spacebattle.captains import ChargeCaptain
from spacebattle.events import Fired, SquadronReport
from spacebattle.setup import Asteroid
from tests.spacebattle.captains.fleets import (
    GUNS,
    action_names,
    battle,
    first_orders,
    play,
    ship,
    side,
    squadron,
)

TURRETS = Fitting("battery-a", "PFSA", 2)


def first_volleys(blue, *enemies, captain="standard", **doctrine):
    fight = battle(side("Blue", blue, doctrine=Doctrine(**doctrine), captain=captain), side("Red", *enemies))
    return play(fight).answers(Fire)[0].volleys


def target(key, x, *systems, **fields):
    return ship(key, *systems, at=(x, 6, 12, 0), **fields)


def test_fire_is_concentrated_on_the_ship_that_is_already_hurt():
    gunship = ship("a", TURRETS, thrust=0, at=(0, 0))
    enemies = target("fresh", 1, *GUNS), target("hurt", 8, *GUNS, damage=Damage(boxes=4))

    assert [volley.target for volley in first_volleys(gunship, *enemies)] == ["hurt"]
    assert [volley.target for volley in first_volleys(gunship, *enemies, captain="charge")] == ["fresh"]


def test_ft3_guns_beyond_a_sure_kill_go_to_a_second_target():
    gunship = ship("a", Fitting("battery-a", "PFSA", 5), thrust=0, at=(0, 0))

    volleys = first_volleys(gunship, target("x", -3, *GUNS, mass=4), target("y", 3, *GUNS, mass=4))

    assert sorted(volley.target for volley in volleys) == ["x", "y"]


@pytest.mark.parametrize(
    ("priority", "wanted"),
    [("nearest", "near"), ("largest", "big"), ("weakest", "small"), ("transports", "troops"), ("carriers", "deck")],
)
def test_the_doctrine_names_the_first_target(priority, wanted):
    enemies = (
        ship("near", *GUNS, at=(0, 2, 12, 0)),
        target("big", -9, *GUNS, mass=90),
        target("small", 9, *GUNS, mass=12),
        target("troops", -8, hull="amphibious"),
        target("deck", 8, "fighter-bay"),
    )

    assert first_volleys(ship("a", TURRETS, thrust=0, at=(0, 0)), *enemies, priority=priority)[0].target == wanted


def test_ft6_2_a_needle_beam_is_aimed_at_a_ships_only_fire_control():
    needler = ship("a", Fitting("needle-beam", "F"), thrust=0, at=(0, 0))

    assert first_volleys(needler, target("b", 0, *GUNS, mass=18))[0].aim == "fire-control-1"


def test_ft6_2_a_nova_cannon_is_not_armed_with_a_friend_in_line():
    cannon = ship("a", "nova-cannon", mass=60, at=(0, 0))
    red = side("Red", ship("b", *GUNS, at=(0, 20, 6, 0)))

    assert action_names(first_orders(battle(side("Blue", cannon), red))["a"]) == ["arm-nova"]
    assert not first_orders(battle(side("Blue", cannon, ship("c", *GUNS, at=(0, 10))), red))["a"].actions


def test_ft6_3_missiles_wait_for_range_and_then_find_their_target():
    fight = battle(side("Blue", ship("a", Fitting("missile", count=2), *GUNS)), side("Red", ship("b", *GUNS, mass=60)))

    assert "fire-missile" not in action_names(first_orders(fight)["a"])
    play(fight)
    assert sum(isinstance(event, Fired) and event.weapon == "missile" for event in fight.events) == 2


def test_ft5_1_a_blind_ship_mends_its_fire_control_first():
    damage = Damage(lost=("battery-b-1", "fire-control-1", "fire-control-2"))
    fight = battle(side("Blue", ship("a", *GUNS, damage=damage)), side("Red", ship("b", *GUNS)))

    assert play(fight).answers(Repairs)[0].jobs[0].system.startswith("fire-control")


def carrier_battle(*squadrons):
    carrier = ship("c", Fitting("fighter-bay", count=3), mass=60)
    hulk = ship("b", Fitting("battery-c", "F"), Fitting("screen", count=3), mass=200, thrust=0)
    return battle(side("Blue", carrier, *squadrons), side("Red", hulk))


def test_ft7_4_spent_squadrons_land_one_at_a_time_rearm_and_fly_again():
    fight = carrier_battle(squadron("f", home="c"), squadron("g", home="c"))

    play(fight)

    for key in "fg":
        news = [event.news for event in fight.events if isinstance(event, SquadronReport) and event.squadron == key]
        assert news[:4] == ["launched", "landed", "rearmed", "launched"]


def test_x8_a_strike_keeps_a_turn_of_endurance_when_told():
    def endurance_left(keeps_reserve):
        strike = squadron("f", "hyperspace", "long-range", keeps_reserve=keeps_reserve)
        fight = battle(side("Blue", strike), side("Red", ship("b", *GUNS, mass=200)))
        play(fight)
        return fight.result.squadrons[0].endurance

    assert (endurance_left(True), endurance_left(False)) == (1, 0)


def test_x7_bombers_go_for_ships_while_interceptors_kill_fighters():
    blue = side("Blue", squadron("bombers", "torpedo"), squadron("guards", "interceptor"))
    fight = battle(blue, side("Red", ship("b", *GUNS, mass=100), squadron("enemy", "attack")))

    play(fight)

    shots = {(event.attacker, event.target) for event in fight.events if isinstance(event, Fired)}
    assert ("bombers", "b") in shots
    assert next(event for event in fight.result.squadrons if event.id == "enemy").fighters < 6


def test_x13_needlers_name_a_system():
    fight = battle(side("Blue", squadron("f", "needler")), side("Red", ship("b", *GUNS, "screen")))

    assert play(fight).answers(Attacks)[0].attacks[0].aim


def test_ft7_2_point_defence_is_fired_at_raiders():
    fight = battle(side("Blue", ship("a", *GUNS, "pdaf", "adaf")), side("Red", squadron("f")))

    play(fight, ChargeCaptain())

    assert {"pdaf", "adaf"} <= {event.weapon for event in fight.events if isinstance(event, Fired)}


def test_ft10_4_idle_guns_fire_at_an_asteroid_only_if_it_hides_an_enemy():
    def is_shot_at(enemy_x):
        blue = side("Blue", ship("a", Fitting("battery-a", "F"), thrust=0, at=(0, 0)))
        red = side("Red", ship("b", thrust=0, at=(enemy_x, 60)))
        fight = battle(blue, red, asteroids=(Asteroid(x=0, y=10, damage_points=50),), turn_limit=1)
        return any(fire.volleys for fire in play(fight).answers(Fire))

    assert is_shot_at(0)
    assert not is_shot_at(30)


@pytest.mark.parametrize(
    ("missile", "system", "action"),
    [("missile-captor", "cloak", Action("cloak", amount=6)), ("missile-micro", "minelayer", Action("lay-mine"))],
)
def test_x17_captors_are_fired_at_a_cloaked_ship_and_micro_missiles_at_a_mine(missile, system, action):
    blue = side("Blue", ship("a", missile, *GUNS, thrust=0, at=(0, 0)))
    fight = battle(blue, side("Red", ship("b", system, at=(0, 20, 12, 24))))
    fight.answer("Blue", Orders())
    fight.answer("Red", Orders((ShipOrder("b", actions=(action,)),)))

    assert "fire-missile" in action_names(first_orders(fight)["a"])
    play(fight)
    assert any(isinstance(event, Fired) and event.target == "mine#1" for event in fight.events) == (system != "cloak")
