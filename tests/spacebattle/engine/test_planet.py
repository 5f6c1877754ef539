import pytest

from spacebattle import Attack, Attacks, Damage, Planet, Ruleset
from spacebattle.command import BoardingFight
from spacebattle.decisions import BoardingDecision
from spacebattle.events import Fired
from spacebattle.results.result import LandingOutcome
from spacebattle.setup import LandingEntry, Marines
from tests.spacebattle.engine.arena import Arena, ship, squadron

HOTH = Planet(name="Hoth", zones=("North", "South"))
"""With a separation of 48, North lies at (0, 18) and South at (0, 30)."""
FAR = ship("far", at=(0, 200))
BOATS = LandingEntry(id="boats", ship="a", zone="North", units=("squad",), marines=Marines(sgp=100))
SHUTTLE = LandingEntry(id="lambda", ship="a", zone="North", units=("squad",), shuttle="s", shuttle_hits=3)


def base(*systems, zone="North"):
    return ship("fort", *systems, hull="base", at=None, zone=zone)


def test_x4_only_ortillery_reaches_a_base_and_its_guns_answer_only_its_zone():
    blue = [ship("a", "battery-a F", "ortillery", at=(0, 12)), ship("b", "ortillery", at=(0, 11.9))]
    arena = Arena(blue, [base("battery-c F"), FAR], planet=HOTH)
    assert (arena.targets("a"), arena.targets("b")) == ({"fort": ["ortillery-1"]}, {})
    assert arena.targets("fort", "Red") == {"a": ["battery-c-1"]}


def test_ft5_2_a_base_never_surrenders():
    rules = Ruleset(ships_surrender=True)
    arena = Arena([ship("a", "ortillery", at=(0, 12))], [base(), FAR], planet=HOTH, rules=rules)
    for _ in range(4):
        arena.fire("a", "fort", "ortillery-1")
    assert arena.ship("fort").damage.boxes >= arena.ship("fort").sheet.hull_rows[0]
    assert not {"held-out", "surrendered"} & set(arena.news())


def test_x14_ortillery_has_four_attacks_and_none_against_ships():
    arena = Arena([ship("a", "ortillery", at=(0, 12))], [base("screen"), ship("x", at=(0, 14))], planet=HOTH)
    arena.fire("a", "fort", "ortillery-1", aim="screen-1", dice=(4, 1))
    for _ in range(3):
        assert list(arena.targets("a")) == ["fort"]
        arena.fire("a", "fort", "ortillery-1")
    assert (arena.targets("a"), arena.ship("a").damage.spent) == ({}, ("ortillery-1",) * 4)
    assert (arena.ship("fort").damage.boxes, arena.ship("fort").damage.needled) == (7, ("screen-1",))


def test_x4_bases_hold_no_orbit_but_fight_on_while_they_are_attacked():
    blue = [ship("a", "ortillery")]
    assert Arena(blue, [base()], planet=HOTH).finish().turns == 1
    assert Arena(blue, [base()], planet=HOTH, doctrine={"bombard": ("North",)}, turn_limit=3).finish().turns == 3


def test_x10_speeders_intercept_an_attack_on_their_base_at_plus_one():
    red = [base("fighter-bay"), squadron("snow", "speeder", home="fort"), FAR]
    arena = Arena([ship("a"), squadron("gold")], red, planet=HOTH)
    assert "launch" not in arena.offers("fort", "Red")
    arena.move("gold", 0, 12)
    arena.attack("gold", "fort", dice=[4, 1, 1, 1, 1, 1, 3, 5])
    assert (arena.squadron("gold").fighters, arena.squadron("snow").fighters) == (3, 5)
    assert (arena.squadron("snow").status, arena.ship("fort").damage.boxes) == ("aboard", 0)


def test_x20_boats_land_from_within_the_zone_and_record_the_ship_as_it_was():
    transport = ship("a", at=(0, 4), velocity=4, damage=Damage(boxes=2), marines=Marines(sgp=150))
    arena = Arena([transport, BOATS], [FAR], planet=HOTH)
    arena.order("a", "", "land boats")
    arena.order("a", "", "land boats")
    assert (arena.news(), arena.ship("a").marines.sgp) == (["out-of-reach", "boats-landed"], 50)
    assert arena.outcome("boats") == LandingOutcome(id="boats", left_turn=2, ship_boxes=2, landed_turn=2)


@pytest.mark.parametrize(
    ("defender", "news"),
    [
        (base(), "boats-turned-back"),
        (squadron("black", covers="North"), "boats-turned-back"),
        (squadron("black", covers="North", endurance=0), "boats-landed"),
        (base(zone="South"), "boats-landed"),
    ],
)
def test_x20_a_base_or_fighter_cover_keeps_boats_out(defender, news):
    arena = Arena([ship("a", at=(0, 12)), BOATS], [defender, FAR], planet=HOTH)
    arena.order("a", "", "land boats")
    arena.end_turn()
    assert arena.news()[0] == news


def test_x15_a_shuttle_flies_six_a_turn_and_lands_through_fire_as_a_heavy_fighter():
    arena = Arena([ship("a", at=(0, 6)), SHUTTLE], [base("pdaf"), FAR], planet=HOTH)
    arena.order("a", "", "land lambda")
    arena.fire("fort", "lambda", "pdaf-1", side="Red", dice=(4,))
    arena.fire("fort", "lambda", "pdaf-1", side="Red", dice=(6,))
    assert arena.outcome("lambda") == LandingOutcome(id="lambda", left_turn=1, landed_turn=2, shuttle_hits_lost=2)


def test_x15_a_shuttle_dogfights_with_one_die_and_dies_with_its_passengers():
    arena = Arena([ship("a", at=(0, 0)), SHUTTLE], [squadron("black"), FAR], planet=HOTH, separation=12)
    arena.order("a", "", "land lambda")
    shuttle = arena.squadron("lambda")
    arena.move("black", shuttle.x, shuttle.y + 0.5, side="Red", dice=(6, 6, 6))
    assert [(event.attacker, event.kills) for event in arena.events(Fired)] == [("black", 3), ("lambda", 0)]
    assert (arena.outcome("lambda").shot_down, arena.outcome("lambda").landed_turn) == (True, None)


@pytest.mark.parametrize(
    ("marines", "target", "can_board"),
    [
        (Marines(sgp=100), ship("x", at=(1, 0)), True),
        (Marines(sgp=100), ship("x", at=(1.1, 0)), False),
        (Marines(sgp=100), ship("x", at=(1, 0), course=1), False),
        (Marines(sgp=100), ship("x", at=(0, -1), velocity=1), False),
        (Marines(sgp=100, armoured_sgp=40), ship("x", "screen", at=(6, 0)), True),
        (Marines(sgp=100, armoured_sgp=40), ship("x", at=(6.1, 0)), False),
        (Marines(sgp=100, transporters=True), ship("x", at=(6, 0)), True),
        (Marines(sgp=100, transporters=True), ship("x", "screen", at=(6, 0)), False),
        (Marines(), ship("x", at=(1, 0)), False),
    ],
)
def test_x16_who_can_board(marines, target, can_board):
    assert (Arena([ship("a", marines=marines)], [target]).until(BoardingDecision) is not None) == can_board


def test_x16_a_ship_with_no_troops_is_captured_at_once():
    arena = Arena([ship("a", marines=Marines(sgp=40))], [ship("x", at=(1, 0))])
    arena.answer(BoardingDecision, Attacks((Attack("a", "x"),)))
    assert (arena.battle.result.winner, arena.outcome("x").fate) == ("Blue", "captured")


def test_x16_the_resolver_gets_only_the_troops_that_crossed():
    parties = []

    def resolver(attackers, defenders, dice):
        parties.append((attackers.sgp, defenders.sgp))
        return BoardingFight(False, 30, 10)

    blue, red = ship("a", marines=Marines(sgp=100, armoured_sgp=40)), ship("x", at=(5, 0), marines=Marines(sgp=80))
    arena = Arena([blue], [red], boarding=resolver)
    arena.answer(BoardingDecision, Attacks((Attack("a", "x"),)))
    assert (parties, arena.ship("a").marines, arena.ship("x").marines.sgp) == (
        [(40, 80)],
        Marines(sgp=70, armoured_sgp=10),
        70,
    )
    (boarding,) = arena.finish().boardings
    assert (boarding.captured, boarding.boarder_sgp_lost, boarding.target_sgp_lost) == (False, 30, 10)


def test_x16_is_no_part_of_ft2():
    arena = Arena([ship("a", marines=Marines(sgp=40))], [ship("x", at=(1, 0))], rules=Ruleset(edition="ft2"))
    assert arena.until(BoardingDecision) is None
