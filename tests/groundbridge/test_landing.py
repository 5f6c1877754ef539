import pytest

from groundbridge.landing import Defences, Drop, Wave, ground_turns, plan_landing, shuttle_casualties
from tests.groundbridge.forces import squad, vehicle

SHUTTLE = vehicle("shuttle", "shuttle", troops=20, body=80, sgp=400)
LOAD = (squad("a", 12), squad("b", 12), squad("c", 8), SHUTTLE)


def plan(*drops, load=LOAD, **defences):
    return plan_landing([Drop(ship="ship", zone=zone, units=units) for zone, units in drops], {"ship": load}, defences)


def test_x20_transit_boats_land_everyone_in_an_open_zone():
    assert plan(("open", ("a", "b", "c"))).waves == (Wave(ship="ship", zone="open", units=("a", "b", "c")),)


@pytest.mark.parametrize("defence", ["bases", "covering_squadrons", "speeder_squadrons"])
def test_x20_only_what_fits_a_shuttle_lands_in_a_defended_zone(defence):
    landing = plan(("fort", ("a", "b", "c")), fort=Defences(**{defence: 1}))
    assert landing.waves == (Wave(ship="ship", zone="fort", units=("a", "c"), shuttle="shuttle"),)
    assert [(left.unit, left.reason) for left in landing.left_aboard] == [("b", "no-room")]


def test_x20_a_shuttle_makes_one_trip_while_boats_serve_other_zones():
    fort = Defences(bases=1)
    landing = plan(("fort", ("a",)), ("keep", ("b",)), ("open", ("c", "a")), fort=fort, keep=fort)
    assert [(wave.zone, wave.landed) for wave in landing.waves] == [("fort", ("a",)), ("open", ("c",))]
    assert [(left.unit, left.reason) for left in landing.left_aboard] == [("b", "no-shuttle")]


def test_x20_a_shuttle_that_is_ordered_down_stays_to_fight():
    (wave,) = plan(("fort", ("a", "shuttle")), fort=Defences(bases=1)).waves
    assert wave.landed == ("a", "shuttle")


def test_x20_one_space_turn_is_one_ground_turn():
    assert ground_turns([4, 6, 9]) == (1, 3, 6)


def test_x15_passengers_die_with_their_shuttle_and_not_before():
    (dented,) = shuttle_casualties(SHUTTLE, LOAD[:1], 3)
    assert (dented.unit, dented.body_hits, dented.destroyed) == ("shuttle", 60, False)
    assert [(lost.unit, lost.destroyed) for lost in shuttle_casualties(SHUTTLE, LOAD[:1], 4)] == [
        ("shuttle", True),
        ("a", True),
    ]
