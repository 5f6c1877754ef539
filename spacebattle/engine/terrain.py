"""Asteroids (FT10.4)."""

from spacebattle.engine import harm
from spacebattle.engine.edition import Phase
from spacebattle.engine.table import Table
from spacebattle.events import ShipReport
from spacebattle.geometry import Located, ahead, gap_to_path, gap_to_segment


def is_blocked(table: Table, a: Located, b: Located) -> bool:
    """Whether an asteroid lies on the line between two centres, which stops fire and scans."""
    return any(
        rock.kind == "asteroid" and gap_to_segment(rock.place, (a.x, a.y), (b.x, b.y)) < rock.radius
        for rock in table.ordnance.values()
    )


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
