import pytest

from spacebattle.catalogue import NAVIES, starter_designs
from spacebattle.construction import price_squadron, squadron_sheet
from spacebattle.construction.forces import price_force
from spacebattle.ruleset import Ruleset
from spacebattle.ships.designs import SquadronDesign


def squadron(*options, ace=False):
    return SquadronDesign(name="Test", options=options, ace=ace)


def test_x7_x10_the_nine_squadrons_and_speeders_price_as_published():
    prices = {
        design.name: price_squadron(design).points for navy in NAVIES for design in starter_designs(navy).squadrons
    }
    assert prices == {
        "TIE Fighter": 14,
        "TIE Interceptor": 38,
        "TIE Bomber": 32,
        "TIE Experimental": 50,
        "Z-95": 50,
        "Y-Wing": 56,
        "X-Wing": 62,
        "A-Wing": 62,
        "B-Wing": 80,
        "Imperial Airspeeder": 7,
        "Snowspeeder": 7,
    }


def test_x7_an_ace_costs_two():
    assert price_squadron(squadron(ace=True)).points == 16


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        (["hyperspace"], "X7"),
        (["interceptor", "attack"], "X7"),
        (["interceptor", "needler"], "X7"),
        (["speeder", "fast"], "X10"),
    ],
)
def test_x7_options_that_conflict(options, rule):
    assert [problem.rule for problem in price_squadron(squadron(*options)).problems] == [rule]


@pytest.mark.parametrize(("edition", "figures"), [("crossover", (38, 18, 0, 5)), ("fleetbook", (30, 36, 12, 9))])
def test_each_edition_has_its_own_price_move_and_endurance(edition, figures):
    sheet = squadron_sheet(squadron("fast", "long-range"), Ruleset(edition=edition))
    assert (sheet.points, sheet.move, sheet.secondary_move, sheet.endurance) == figures


def test_x9_bays_that_other_squadrons_fill_do_not_count():
    empire = starter_designs("empire")
    carrier = [(empire.ship("Escort Carrier"), 1)]
    price = price_force(carrier, [(squadron(), 2), (squadron("hyperspace", "long-range"), 3)])
    assert (price.lines[-1].rule, price.lines[-1].points, price.legal) == ("X9", 12, True)
    assert [problem.rule for problem in price_force(carrier, [(squadron(), 4)]).problems] == ["X8"]
    assert [problem.rule for problem in price_force(carrier, [(squadron("speeder"), 1)]).problems] == ["X10"]


def test_ft4_a_force_has_no_more_dummies_than_ships():
    scout = [(starter_designs("alliance").ship("Rebel Scout"), 1)]
    assert (price_force(scout, [], dummies=1).points, price_force(scout, [], dummies=2).legal) == (68 + 20, False)
