import pytest
from msgspec.structs import replace

from campaign.strategy.fog.sight import observe
from campaign.strategy.forecasts.guesses import GuessLine, Intelligence
from campaign.strategy.forecasts.matchups import guessed_matchup, true_matchup
from campaign.strategy.setup import building
from campaign.strategy.view import faction_view, referee_view
from spacebattle.battle import Battle
from spacebattle.catalogue import starter_designs
from spacebattle.ships.damage import Damage
from tabletop.errors import InputError
from tests.cast import CUTTER, small_world


def picket(world):
    return next(fleet for fleet in world.fleets.values() if fleet.name == "Picket")


def seen(world, grade):
    observe(world, "red", "target", [picket(world)], grade)
    return faction_view(world, "red")


def lines(view):
    return [(line.candidate, line.count, line.basis) for line in Intelligence(view, "target").guess]


def matchup(view, guess=None, system="target"):
    return guessed_matchup(view, system, list(view.fleets), guess)


def test_an_enemy_never_seen_gives_no_guess():
    view = faction_view(small_world(), "red")
    assert lines(view) == []
    with pytest.raises(InputError, match="guess at the enemy is empty"):
        matchup(view)


def test_c14_counted_ships_get_stand_ins_of_their_size_whatever_they_really_are():
    world, other = small_world(), small_world()
    for ship in picket(other).ships:
        ship.design, ship.damage = replace(CUTTER, name="Secret", mass=18, thrust=8), Damage(boxes=2)
    assert lines(seen(world, 0)) == [("starter/Corellian Gunship", 3, "same-band")]
    assert matchup(seen(world, 0)) == matchup(seen(other, 0))


def test_c14_a_class_that_is_new_gets_the_design_nearest_in_mass():
    world = small_world()
    for ship in picket(world).ships:
        ship.design = replace(CUTTER, name="Secret", mass=17)
    assert lines(seen(world, 1)) == [("starter/Lancer Frigate", 3, "same-mass")]


def test_c14_a_full_scan_gives_the_design_and_its_damage():
    world = small_world()
    hurt = picket(world).ships[0]
    hurt.damage = Damage(boxes=2, lost=("ftl",))
    fought = matchup(seen(world, 2))
    assert {line.basis for line in fought.guess} == {"scanned"}
    assert [(ship.design, ship.damage) for ship in fought.setup.sides[1].ships if ship.damage.boxes] == [
        (CUTTER, hurt.damage)
    ]


def test_known_designs_are_preferred_as_stand_ins():
    world = small_world()
    world.knowledge["red"].designs["blue"] = {"Cutter": CUTTER}
    assert lines(seen(world, 0)) == [("known/blue/Cutter", 3, "same-band")]
    assert lines(seen(world, 1)) == [("known/blue/Cutter", 3, "known-class")]


def test_a_sighted_base_stands_in_its_zone_with_its_bays_full():
    world = small_world()
    building.add_base(world, "target-port", starter_designs("alliance").ship("Rebel Base"))
    setup = matchup(seen(world, 1)).setup
    base = setup.sides[1].ships[-1]
    assert (base.design.name, base.zone, setup.planet.holder) == ("Rebel Base", "Target Port", "Blue (guess)")
    assert [squadron.home for squadron in setup.sides[1].squadrons] == [base.id, base.id]
    assert Battle(setup, 1, record=False).play().turns > 0


def test_an_edited_line_cannot_claim_to_be_intelligence():
    line = GuessLine(candidate="own/Cruiser", count=2, basis="scanned")
    assert [one.basis for one in matchup(seen(small_world(), 0), [line]).guess] == ["edited"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (GuessLine(candidate="known/blue/Cutter"), "unknown candidate"),
        (GuessLine(candidate="own/Cutter", boxes_lost=5), "can have lost at most 4"),
        (GuessLine(candidate="squadron/TIE Fighter"), "too few bays"),
    ],
)
def test_a_guess_that_cannot_be_fought_is_refused(line, cause):
    with pytest.raises(InputError, match=cause):
        matchup(seen(small_world(), 0), [line])


def test_c7_an_ally_who_is_there_joins_in_as_seen_unless_it_is_the_enemys_ally_too():
    world = small_world()
    building.add_fleet(world, "green", "target", "Friend", [CUTTER]).ships[0].damage = Damage(boxes=2)
    view = faction_view(building.finish(world), "red")
    own = matchup(view).setup.sides[0]
    assert (own.name, len(own.ships), own.ships[-1].damage.boxes) == ("Red and Green", 4, 2)
    assert guessed_matchup(view, "target", list(view.fleets), None, allies=False).setup.sides[0].name == "Red"
    true = true_matchup(referee_view(world), "red", "target", list(view.fleets)).setup.sides[0]
    assert (true.name, len(true.ships)) == ("Red and Green", 4)
    building.ally(world, "green", "blue")
    assert matchup(faction_view(world, "red")).setup.sides[0].name == "Red"
