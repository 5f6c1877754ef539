from collections import Counter

import pytest

from groundbridge.settings import GroundRules
from groundbridge.support import AirSquadron, Ortillery, air_support, planet_strikes, ready_ortillery, share_ortillery
from spacebattle.construction import record_sheet
from spacebattle.ships.damage import Damage
from spacebattle.ships.designs import Fitting, ShipDesign


def flight(name, fighters=6, *options, **fields):
    return AirSquadron(id=name, name=name, fighters=fighters, options=options, **fields)


def test_x14_ortillery_that_has_fired_once_or_is_out_gives_no_artillery():
    sheet = record_sheet(ShipDesign(name="Monitor", mass=60, thrust=2, systems=(Fitting("ortillery", count=3),)))
    damage = Damage(spent=("ortillery-1",), ionised=("ortillery-2",))
    assert [system.id for system in ready_ortillery("m", "Monitor", sheet, damage)] == ["m/ortillery-3"]


def test_x22_whole_systems_are_shared_by_priority_up_to_the_cap():
    systems = [Ortillery(ship="s", ship_name="S", mount=str(number)) for number in range(5)]
    assert [len(got) for got in share_ortillery(systems, ["a", "b"], GroundRules()).values()] == [3, 2]
    assert [len(got) for got in share_ortillery(systems, ["a", "b"], GroundRules(ortillery_cap=1)).values()] == [1, 1]


@pytest.mark.parametrize(
    ("squadron", "kind"),
    [
        (flight("x"), "strafe"),
        (flight("x", 6, "needler"), "strafe"),
        (flight("x", 6, "attack"), "light"),
        (flight("x", 6, "torpedo"), "heavy"),
        (flight("x", 6, "torpedo", "attack"), "heavy"),
        (flight("x", 6, "torpedo", "attack", torpedoes_spent=True), "light"),
        (flight("x", 6, "torpedo", torpedoes_spent=True), None),
        (flight("x", 6, "interceptor"), None),
        (flight("x", 6, "speeder"), None),
        (flight("x", endurance=0), None),
    ],
)
def test_x23_what_each_squadron_does(squadron, kind):
    assert [strike.kind for strike in planet_strikes([squadron])] == ([kind, kind] if kind else [])


def test_x23_the_total_is_divided_and_shared_by_largest_remainder():
    strikes = planet_strikes([flight("a", 4), flight("b", 5), flight("c", 2), flight("d", 6, "interceptor")])
    assert Counter(strike.squadron for strike in strikes) == {"a": 1, "b": 1, "c": 1}


@pytest.mark.parametrize("order", [1, -1])
def test_x23_a_full_squadron_keeps_its_two_strikes_in_a_tie_wherever_it_is_listed(order):
    strikes = planet_strikes([flight("pair", 2, "attack"), flight("full")][::order])
    assert [strike.squadron for strike in strikes] == ["full", "full"]


def test_x23_odd_strikes_go_to_the_first_zones_and_the_referee_may_cap_them():
    squadrons, zones = [flight("a"), flight("b"), flight("c", 3)], ["north", "south", "east"]
    assert [len(got) for got in air_support(squadrons, zones, GroundRules()).values()] == [2, 2, 1]
    assert [len(got) for got in air_support(squadrons, zones, GroundRules(strike_cap=1)).values()] == [1, 1, 1]


def test_x25_an_ace_flies_one_of_his_squadrons_strikes():
    assert [strike.ace for strike in planet_strikes([flight("a", ace=True)])] == [True, False]
