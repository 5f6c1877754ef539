from math import dist

from msgspec.structs import replace

from spacebattle import Damage, Fitting
from spacebattle.captains import StandardCaptain
from spacebattle.captains.appraisal import Appraiser, hull_of
from spacebattle.movement import coast, plot
from spacebattle.setup import Marines
from tests.spacebattle.editions.fleetbook.ships import FORWARD, battle, ship

SALVOES = (f"salvo-launcher {FORWARD}", Fitting("magazine", capacity=2))


def strength(arena, key="a"):
    return Appraiser().armament(arena.view(), arena.ship(key)).strength


def test_fb9_a_salvo_launcher_counts_as_firepower_while_its_magazine_serves_it():
    def with_damage(**marks):
        return strength(battle([ship("a", *SALVOES, damage=Damage(**marks))], [ship("x", at=(0, 30))]))

    assert with_damage(spent=("magazine-1",)) > 0
    assert with_damage(spent=("magazine-1",) * 2) == with_damage(lost=("magazine-1",)) == 0


def test_fb9_a_nimble_ship_leaves_the_place_where_a_salvo_would_wait_for_it():
    arena = battle([ship("a", "beam-1", thrust=8, velocity=8)], [ship("x", *SALVOES, at=(0, 26), course=6)])
    (order,) = StandardCaptain().decide(arena.view(), arena.battle.decision("Blue")).ships
    assert dist(plot(arena.ship("a"), order).path[-1], coast(arena.ship("a"))) > 6


def test_fb9_a_salvo_ship_stops_for_an_enemy_that_is_closing_and_so_fires_first():
    def velocity_after_orders(enemy_velocity):
        enemy = ship("x", *SALVOES, at=(0, 34), course=6, velocity=enemy_velocity)
        arena = battle([ship("a", *SALVOES, velocity=4)], [enemy])
        (order,) = StandardCaptain().decide(arena.view(), arena.battle.decision("Blue")).ships
        return plot(arena.ship("a"), order).velocity

    assert velocity_after_orders(4) == 0 < velocity_after_orders(0)


def test_fb3_under_vector_movement_it_burns_clear_of_a_salvo_and_keeps_its_bow_on_the_enemy():
    enemy = ship("x", *SALVOES, at=(20, 0), course=9)
    arena = battle([ship("a", "beam-3 F", velocity=3)], [enemy], vector_movement=True)
    (order,) = StandardCaptain().decide(arena.view(), arena.battle.decision("Blue")).ships
    move = plot(arena.ship("a"), order)
    assert dist(move.path[-1], coast(arena.ship("a"))) > 3
    assert move.course in (3, 4)


def test_fb3_x16_it_matches_the_drift_of_a_hulk_and_boards_it():
    raider = ship("a", "beam-1", marines=Marines(sgp=300, armoured_sgp=300))
    hulk = ship("x", at=(10, 14), course=4, velocity=3, thrust=0)
    assert battle([raider], [hulk], vector_movement=True).battle.play().ships[1].fate == "captured"


def test_fb3_a_ship_armed_only_with_salvoes_closes_to_use_them():
    target = ship("x", at=(0, 60), thrust=0)
    arena = battle([ship("a", *SALVOES)], [target], vector_movement=True, table={"turn_limit": 12})
    arena.battle.play()
    assert arena.outcome("a").damage.spent == ("magazine-1",) * 2


def test_fb5_armour_counts_toward_what_it_takes_to_destroy_a_ship():
    arena = battle([ship("a")], [ship("x", at=(0, 9), armour=5, damage=Damage(boxes=3, armour=1))])
    assert hull_of(arena.view().contacts["x"]) == 17 + 4


def test_fb2_the_guns_of_a_rolled_ship_are_reckoned_on_its_other_side():
    arena = battle([ship("a", "beam-3 FS")], [ship("x", at=(0, 90))])
    upright, starboard, port = arena.ship("a"), 4, -4
    fire = [Appraiser().armament(arena.view(), one).against[0] for one in (upright, replace(upright, rolled=True))]
    assert fire[0][starboard][5] == fire[1][port][5] > 0 == fire[0][port][5] == fire[1][starboard][5]


def test_a_minesweeper_is_used_on_a_mine_in_the_way():
    layer = ship("x", Fitting("minelayer", capacity=1), at=(0, 9), course=12, velocity=2)
    arena = battle([ship("a", "minesweeper", velocity=4, thrust=0)], [layer])
    arena.order("x", "", "lay-mine", side="Red")
    (order,) = StandardCaptain().decide(arena.view(), arena.battle.decision("Blue")).ships
    assert [action.name for action in order.actions] == ["sweep"]
