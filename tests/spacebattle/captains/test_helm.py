import pytest
from msgspec.structs import replace

from spacebattle import Damage, Doctrine, Fire, Fitting, Orders, Planet, Ruleset
from spacebattle.captains import ChargeCaptain, StandardCaptain
from spacebattle.events import Fired, ShipReport
from spacebattle.geometry import distance, points_off
from spacebattle.setup import Asteroid, LandingEntry, Marines
from tests.spacebattle.captains.fleets import GUNS, Logbook, action_names, battle, first_orders, play, ship, side

PLANET = Planet(name="World", zones=("North", "South"), holder="Red")


def test_x11_a_ship_too_fast_to_turn_slows_and_comes_round():
    fight = battle(side("Blue", ship("a", *GUNS, at=(0, 0, 12, 12))), side("Red", ship("b", *GUNS, at=(0, -20, 12, 0))))

    assert first_orders(fight)["a"].accelerate == -4
    play(fight)
    assert fight.result.winner == "Blue"


def test_long_guns_keep_out_of_the_reach_of_short_ones():
    sniper = ship("a", Fitting("battery-a", "PFSA", 2), thrust=8, at=(0, 0))
    brawler = ship("b", Fitting("battery-c", "PFSA", 10), thrust=2, at=(0, 30, 6, 2))
    fight = battle(side("Blue", sniper), side("Red", brawler))

    play(fight, ChargeCaptain())

    assert fight.result.winner == "Blue"
    assert fight.result.ships[0].damage.boxes <= 4


def test_a_fore_arc_gun_is_brought_to_bear():
    gunboat = ship("a", Fitting("pulse-torpedo", "F"), thrust=6, at=(0, 0, 12, 2))
    fight = battle(side("Blue", gunboat), side("Red", ship("b", *GUNS, at=(10, 0, 12, 0))))

    view = play(fight).turns()[1]

    own, enemy = view.ships["a"], view.contacts["b"]
    assert abs(points_off(own.course, enemy.x - own.x, enemy.y - own.y)) <= 1.5


def test_a_faster_ship_runs_down_one_that_flees():
    fight = battle(
        side("Blue", ship("a", *GUNS, thrust=6, at=(0, 0, 12, 4))), side("Red", ship("b", *GUNS, at=(0, 45, 12, 9)))
    )

    play(fight)

    assert fight.result.winner == "Blue"


def test_ft10_4_the_helm_does_not_cross_an_asteroid_at_a_fatal_speed():
    blue = side("Blue", ship("a", *GUNS, thrust=4, at=(0, 0, 12, 8)))
    fight = battle(blue, side("Red", ship("b", *GUNS, at=(0, 150, 6, 0))), asteroids=(Asteroid(x=0, y=7),))

    assert first_orders(fight)["a"].accelerate <= -3


def convoy(doctrine):
    transport = ship("t", Fitting("battery-a", "PFS"), hull="amphibious", troop_load=100)
    blue = side("Blue", ship("a", *GUNS), transport, ship("c", *GUNS), doctrine=doctrine)
    return battle(blue, side("Red", ship("b", *GUNS, "screen", mass=100)))


def closest_approach(logbook, key):
    return min(distance(view.ships[key], view.contacts["b"]) for view in logbook.turns() if key in view.ships)


def test_transports_keep_behind_the_line_unless_told_otherwise():
    shielded = play(convoy(Doctrine(aggression="aggressive")))
    exposed = play(convoy(Doctrine(aggression="aggressive", protect_transports=False)))

    assert closest_approach(shielded, "t") > 18 > closest_approach(exposed, "t")


def test_an_aggressive_captain_closes_further_than_a_cautious_one():
    def mean_range(aggression):
        blue = side("Blue", ship("a", Fitting("battery-a", "PFS", 2)), doctrine=Doctrine(aggression=aggression))
        red = side("Red", ship("b", Fitting("battery-b", "PFSA", 4), mass=100, at=(0, 34, 6, 0)))
        turns = play(battle(blue, red, turn_limit=30)).turns()[4:8]
        return sum(distance(view.ships["a"], view.contacts["b"]) for view in turns) / len(turns)

    assert mean_range("aggressive") < mean_range("cautious")


def test_x20_boats_and_shuttles_are_landed_in_their_zones():
    landings = (
        LandingEntry(id="boats", ship="t", zone="South", units=()),
        LandingEntry(id="assault", ship="t", zone="North", units=(), shuttle="s", shuttle_hits=3),
    )
    blue = side("Blue", ship("t", hull="amphibious", thrust=6, troop_load=100), landings=landings)
    fight = battle(blue, side("Red", ship("b", *GUNS, at=(90, 48, 3, 0))), planet=PLANET)

    play(fight)

    assert {landing.id for landing in fight.result.landings if landing.landed_turn} == {"boats", "assault"}


def test_x14_ortillery_shells_a_base_only_when_ordered_to():
    def shots(bombard):
        blue = side("Blue", ship("a", *GUNS, "ortillery", at=(0, 55, 12, 0)), doctrine=Doctrine(bombard=bombard))
        base = ship("base", "pdaf", hull="base", thrust=0, mass=10, zone="North")
        fight = battle(blue, side("Red", base, ship("b", *GUNS, mass=60, at=(8, 55, 3, 0))), planet=PLANET)
        play(fight)
        return sum(isinstance(event, Fired) and event.weapon == "ortillery" for event in fight.events)

    assert shots(("North",)) > 0 == shots(())


def test_x14_ortillery_aims_at_a_system_only_when_it_cannot_hope_to_destroy_the_base():
    def aims(mass):
        blue = side("Blue", ship("a", "ortillery", at=(0, 57, 12, 0)), doctrine=Doctrine(bombard=("North",)))
        base = ship("base", "screen", hull="base", thrust=0, mass=mass, zone="North")
        return play(battle(blue, side("Red", base), planet=PLANET)).answers(Fire)[0].volleys[0].aim

    assert not aims(24)
    assert aims(90)


def test_x16_a_drifting_ship_is_boarded_and_taken():
    raider = ship("a", Fitting("battery-c", "PFS"), marines=Marines(sgp=300, armoured_sgp=300), at=(0, 0, 12, 2))
    hulk = ship("b", *GUNS, mass=60, damage=Damage(lost=("drive-1", "drive-2")), at=(3, 20, 12, 2))
    fight = battle(side("Blue", raider), side("Red", hulk))

    play(fight)

    assert [(boarding.target, boarding.captured) for boarding in fight.result.boardings] == [("b", True)]


def test_x16_troops_with_no_armour_are_brought_alongside_a_stopped_ship_which_is_not_fired_on():
    raider = ship("a", *GUNS, marines=Marines(sgp=300), at=(0, 0, 12, 2))
    fight = battle(side("Blue", raider), side("Red", ship("b", mass=10, at=(2, 6, 5, 0))))

    play(fight)

    assert [(outcome.fate, outcome.damage.boxes) for outcome in fight.result.ships[1:]] == [("captured", 0)]


@pytest.mark.parametrize(("edition", "defenders"), [("ft2", 0), ("crossover", 100)])
def test_x16_a_ship_that_cannot_be_taken_is_sunk_after_all(edition, defenders):
    raider = ship("a", *GUNS, marines=Marines(sgp=300), at=(0, 0, 12, 2))
    hulk = ship("b", mass=10, thrust=0, marines=Marines(sgp=defenders), at=(2, 6, 5, 0))
    fight = battle(side("Blue", raider), side("Red", hulk), rules=Ruleset(edition=edition))

    play(fight)

    assert fight.result.ships[1].fate == "destroyed"


def test_x16_a_ship_under_way_is_run_down_only_by_order_and_while_the_fleet_is_sound():
    def fate(priority, boxes=0):
        marines = Marines(sgp=300, armoured_sgp=300)
        raider = ship("a", *GUNS, thrust=6, marines=marines, damage=Damage(boxes=boxes), at=(0, 0, 12, 4))
        blue = side("Blue", raider, doctrine=Doctrine(priority=priority))
        fight = battle(blue, side("Red", ship("b", mass=10, at=(6, 18, 1, 2))))
        play(fight)
        return fight.result.ships[1].fate

    assert fate("prizes") == "captured"
    assert fate("best") == fate("prizes", boxes=8) == "destroyed"


def test_ft10_1_a_disarmed_wreck_jumps_out_when_it_has_room():
    wreck = ship("w", Fitting("battery-c", "F"), damage=Damage(boxes=12, lost=("battery-c-1",)), at=(30, 0))
    red = side("Red", ship("b", *GUNS))
    fight = battle(side("Blue", wreck, ship("a", *GUNS)), red)
    crowded = battle(side("Blue", wreck, ship("a", *GUNS, at=(33, 0))), red)

    assert "jump" not in action_names(first_orders(crowded)["w"])
    play(fight)
    assert any(isinstance(event, ShipReport) and event.news == "jumped" for event in fight.events)


def test_c7_an_unarmed_side_breaks_off_unless_told_to_hold_to_the_last():
    convoy = side("Blue", ship("t", hull="merchant", at=(0, 0)))
    raider = side("Red", ship("b", *GUNS, at=(0, 20, 6, 0)))

    def breaks_off(blue):
        fight = battle(blue, raider)
        return StandardCaptain().decide(fight.view("Blue"), fight.decision("Blue")).break_off

    assert breaks_off(convoy)
    assert not breaks_off(replace(convoy, doctrine=Doctrine(break_off_percent=100)))


def test_charge_heads_for_its_closest_foe_and_keeps_to_a_turning_speed():
    blue = side("Blue", ship("a", *GUNS, thrust=6, at=(0, 0, 12, 8)), captain="charge")
    fight = battle(blue, side("Red", ship("near", *GUNS, at=(20, 0)), ship("far", *GUNS, at=(-30, 0))))
    logbook = Logbook(fight)

    fight.play({"Blue": logbook})

    (order,) = logbook.answers(Orders)[0].ships
    assert (order.turn, order.accelerate) == (3, -2)
