"""Asteroids (FT10.4)."""

from spacebattle.engine import harm
from spacebattle.engine.edition import Phase
from spacebattle.engine.state import Ordnance
from spacebattle.engine.table import Table
from spacebattle.events import AsteroidBroken, Fired, ShipReport
from spacebattle.geometry import Located, ahead, gap_to_path, gap_to_segment
from spacebattle.weapons import Hit


def is_blocked(table: Table, a: Located, b: Located) -> bool:
    """Whether an asteroid lies on the line between two centres, which stops fire and scans."""
    return any(
        rock.kind == "asteroid" and rock is not b and gap_to_segment(rock.place, (a.x, a.y), (b.x, b.y)) < rock.radius
        for rock in table.ordnance.values()
    )


def breakable_asteroids(table: Table) -> list[Ordnance]:
    return [rock for rock in table.ordnance.values() if rock.damage_points]


def damage_asteroid(table: Table, rule: str, attacker: str, weapon: str, rock: Ordnance, hit: Hit) -> None:
    table.log(Fired(table.turn, rule, hit.dice, attacker, weapon, rock.id, hit.damage))
    rock.damage_points = max(0, rock.damage_points - hit.damage)
    table.touch(rock)
    if not rock.damage_points:
        _break_up(table, rock)


def _break_up(table: Table, rock: Ordnance) -> None:
    table.remove_marker(rock)
    pieces = table.dice.roll()
    table.log(AsteroidBroken(table.turn, "FT10.4", (pieces,), rock.id, pieces))
    for _ in range(pieces):
        course, velocity = table.dice.roll(12), table.dice.roll()
        table.place_marker("asteroid", x=rock.x, y=rock.y, course=course, velocity=velocity, radius=rock.radius / 2)


def _move_asteroids(table: Table) -> None:
    for rock in table.markers("asteroid"):
        rock.x, rock.y = ahead(rock.x, rock.y, rock.course, rock.velocity)
        table.touch(rock)


def _dodge_asteroids(table: Table) -> None:
    for rock in table.markers("asteroid"):
        for ship in table.in_harms_way():
            if not ship.path or gap_to_path(rock.place, ship.path) >= rock.radius:
                continue
            face = table.dice.roll()
            dodges = face >= ship.velocity - ship.fit.thrust
            report = ShipReport(
                table.turn,
                "FT10.4",
                (face,),
                ship.id,
                "dodged-asteroid" if dodges else "hit-asteroid",
                seen_by=harm.onlooker(ship),
            )
            table.log(report)
            if not dodges:
                harm.destroy(table, ship, "FT10.4")


MOVE_ASTEROIDS = Phase("move-asteroids", _move_asteroids, needs=("asteroids",))
DODGE_ASTEROIDS = Phase("dodge-asteroids", _dodge_asteroids, needs=("asteroids",))
