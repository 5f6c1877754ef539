import pytest

from spacebattle.construction import price_ship, record_sheet
from spacebattle.ruleset import Ruleset
from spacebattle.ships.designs import Fitting, ShipDesign

RULES = Ruleset(edition="fleetbook")


def ship(mass, thrust, boxes, *systems, **more):
    return ShipDesign(name="Test", mass=mass, thrust=thrust, hull_boxes=boxes, systems=systems, **more)


def fit(system, count=1, **more):
    return Fitting(system, count=count, **more)


def test_fb11_the_suffren_costs_181():
    launcher = (fit("salvo-launcher"), fit("magazine", capacity=3))
    price = price_ship(ship(54, 6, 16, fit("fire-control", 2), fit("pds", 2), fit("beam-2", 2), *launcher), RULES)
    assert (price.points, price.mass_used, price.problems) == (181, 54, ())


def test_fb11_a_star_destroyer_with_emp_beams_and_a_tractor_costs_676():
    guns = (fit("beam-3", 3, arcs="FP F FS"), fit("emp-2", 2), fit("beam-1", 2), fit("tractor-beam"))
    others = (fit("fire-control", 4), fit("screen", 2), fit("pds", 3), fit("fighter-bay", 2))
    price = price_ship(ship(200, 4, 60, *guns, *others, armour=8), RULES)
    assert (price.points, price.mass_used, price.problems) == (676, 200, ())


@pytest.mark.parametrize(
    ("fitting", "mass", "points"),
    [
        (fit("screen"), 3, 9),
        (fit("screen", 2), 6, 18),
        (fit("screen", 3), 9, 27),
        (fit("beam-2", arcs="F FS AS A AP FP"), 3, 9),
        (fit("beam-4", arcs="F, FS"), 10, 30),
        (fit("pulse-torpedo", arcs="FP F FS"), 6, 18),
        (fit("magazine-er", capacity=2), 6, 18),
        (fit("minelayer", capacity=3), 5, 12),
        (fit("reflex-field"), 10, 60),
        (fit("cloak"), 5, 50),
        (fit("tug", capacity=40), 8, 16),
        (fit("cargo-hold", capacity=7), 7, 0),
    ],
)
def test_fb11_system_costs_on_a_ship_of_mass_50(fitting, mass, points):
    bare, fitted = price_ship(ship(50, 2, 10), RULES), price_ship(ship(50, 2, 10, fitting), RULES)
    assert (fitted.mass_used - bare.mass_used, fitted.points - bare.points, fitted.legal) == (mass, points, True)


def test_fb11_shares_round_halves_up_and_never_to_nothing():
    assert price_ship(ship(25, 0, 3), RULES).mass_used == 3 + 3
    assert price_ship(ship(4, 1, 1), RULES).mass_used == 1 + 1 + 1


@pytest.mark.parametrize(
    ("design", "rule"),
    [
        (ship(50, 2, 4), "FB11"),
        (ship(50, 8, 26), "FB11"),
        (ship(50, 2, 10, fit("beam-3", arcs="F A")), "FB11"),
        (ship(50, 2, 10, fit("beam-2", arcs="F FS")), "FB11"),
        (ship(50, 2, 10, fit("battery-a")), "FB11"),
        (ship(50, 2, 10, fit("salvo-launcher")), "FB9"),
        (ship(50, 2, 10, troop_mass=6), "X5"),
        (ship(50, 0, 10, fit("beam-2"), hull="base"), "X4"),
        (ship(50, 2, 10, fit("kgun", table_only=True)), "FB11"),
    ],
)
def test_fb11_limits(design, rule):
    assert [problem.rule for problem in price_ship(design, RULES).problems] == [rule]


def test_fb6_spare_boxes_go_to_the_top_rows_and_crew_are_spaced_along_them():
    assert record_sheet(ship(50, 2, 15), RULES).hull_rows == (4, 4, 4, 3)
    assert record_sheet(ship(90, 2, 27), RULES).crew_boxes == (6, 12, 18, 24, 27)


def test_fb9_a_launcher_knows_its_magazine():
    magazines = (fit("magazine", capacity=2), fit("magazine-er", capacity=3))
    mounts = {
        mount.id: mount
        for mount in record_sheet(ship(80, 2, 20, *magazines, fit("salvo-launcher", magazine=2)), RULES).mounts
    }
    assert mounts[mounts["salvo-launcher-1"].magazine].shots == 3


ALL_ROUND, FORWARD = "F FS AS A AP FP", "FP F FS"


@pytest.mark.parametrize(
    ("mass", "thrust", "boxes", "armour", "systems", "points"),
    [
        (36, 8, 7, 1, {"screen": 1, "fire-control": 1, "beam-1": 2, "missile": 2}, 119),
        (16, 6, 4, 1, {"fire-control": 1, "beam-1": 1, f"emp-2 {FORWARD}": 1}, 53),
        (40, 6, 11, 0, {"screen": 1, "fire-control": 1, f"beam-2 {ALL_ROUND}": 2, "beam-1": 2, "pds": 1}, 134),
        (
            *(300, 2, 100, 15),
            {"screen": 2, "fire-control": 6, f"beam-4 {FORWARD}": 2, f"beam-3 {FORWARD}": 4, f"emp-2 {FORWARD}": 4}
            | {"beam-1": 4, "pds": 8, "fighter-bay": 2, "tractor-beam": 1},
            1031,
        ),
    ],
    ids=["freighter", "gunboat", "corvette", "dreadnought"],
)
def test_fb11_designs_worked_by_hand_fill_their_hulls_exactly(mass, thrust, boxes, armour, systems, points):
    fittings = tuple(Fitting(*system.split(maxsplit=1), count=count) for system, count in systems.items())
    design = ShipDesign(name="Test", mass=mass, thrust=thrust, hull_boxes=boxes, armour=armour, systems=fittings)
    price = price_ship(design, Ruleset(edition="fleetbook"))
    assert (price.points, price.mass_used, price.problems) == (points, mass, ())
