"""The weapons that fire down the line of the bow: the nova cannon and the wave gun."""

from spacebattle.decisions import ActionOption, Bearing, Target, Volley
from spacebattle.effects import PIERCING_DICE
from spacebattle.engine import harm
from spacebattle.engine.edition import ActionRule, Phase
from spacebattle.engine.state import Ordnance, Ship, Squadron
from spacebattle.engine.table import Table
from spacebattle.engine.terrain import breakable_asteroids, damage_asteroid
from spacebattle.events import Fired, WaveGunCharged
from spacebattle.geometry import TOLERANCE, Point, ahead, gap_to_segment
from spacebattle.weapons import Hit

Stretch = tuple[int, int, float, int]
"""From and to along the line, the width of the blast, and its dice."""

NOVA_TURNS: tuple[Stretch, ...] = ((6, 24, 2, 6), (24, 48, 4, 4), (48, 72, 6, 2))
WAVE: tuple[Stretch, ...] = ((0, 12, 2, 4), (12, 24, 3, 3), (24, 36, 4, 2))
FULL_CHARGE = 6
AHEAD = "ahead"

_ARM_NOVA = ActionOption("arm-nova", steady=True, silences=True, alone=True)
_CHARGE_WAVE = ActionOption("charge-wave")

Piece = Ship | Squadron | Ordnance


def _swept(table: Table, origin: Point, course: int, stretches: tuple[Stretch, ...]) -> list[tuple[Piece, int]]:
    """Each piece in the blast, with the dice of the first stretch that touches it."""
    lines = [
        (ahead(*origin, course, near), ahead(*origin, course, far), width, dice) for near, far, width, dice in stretches
    ]
    pieces: list[Piece] = [*table.in_harms_way()]
    pieces += [*table.flying(), *table.markers("missile"), *table.markers("mine"), *breakable_asteroids(table)]
    touched = []
    for piece in pieces:
        for start, end, width, dice in lines:
            if gap_to_segment(piece.place, start, end) <= width / 2 + TOLERANCE:
                touched.append((piece, dice))
                break
    return touched


def line_of_fire(table: Table, ship: Ship) -> list[Target]:
    """The shot dead ahead, if the ship has one. It is worth the damage to the enemy less that to friends."""
    if ship.guns == "none" and ship.declared("arm-nova") and "nova-cannon" in ship.fit.by_type:
        mount, stretches = ship.fit.by_type["nova-cannon"][0], NOVA_TURNS[:1]
    elif ship.marks and _is_charged(ship):
        mount, stretches = ship.fit.by_type["wave-gun"][0], WAVE
    else:
        return []
    expected = 0.0
    for piece, dice in _swept(table, ship.place, ship.course, stretches):
        if isinstance(piece, Ship) and piece is not ship and (piece.presence == "seen" or piece.side == ship.side):
            expected += PIERCING_DICE.mean(dice, 0) * (-1 if piece.side == ship.side else 1)
    return [Target(AHEAD, "ahead", stretches[-1][1], (Bearing(mount.id, mount.type, expected, ""),), expected)]


def _is_charged(ship: Ship) -> bool:
    is_full = ship.marks.get("wave-charge", 0) >= FULL_CHARGE
    return is_full and ship.guns == "all" and not ship.used and "wave-gun" in ship.fit.by_type


def _burn(table: Table, rule: str, source: str, weapon: str, touched: list[tuple[Piece, int]]) -> None:
    for piece, dice in touched:
        if isinstance(piece, Ordnance) and piece.damage_points:
            damage_asteroid(table, rule, source, weapon, piece, PIERCING_DICE.roll(table.dice, dice, 0))
        elif piece.id != source and not (isinstance(piece, Ship) and piece.presence == "gone"):
            harm.blast(table, rule, source, weapon, piece, PIERCING_DICE.roll(table.dice, dice, 0))


def fire_ahead(table: Table, ship: Ship, target: Target, volley: Volley) -> None:
    weapon = target.weapons[0].type
    rule = "FT6.4" if weapon == "wave-gun" else "FT6.2"
    table.log(Fired(table.turn, rule, (), ship.id, weapon, AHEAD))
    if weapon == "wave-gun":
        del ship.marks["wave-charge"]
        table.touch(ship)
        _burn(table, rule, ship.id, weapon, _swept(table, ship.place, ship.course, WAVE))
        return
    _burn(table, rule, ship.id, weapon, _swept(table, ship.place, ship.course, NOVA_TURNS[:1]))
    _, far, width, _ = NOVA_TURNS[0]
    x, y = ahead(ship.x, ship.y, ship.course, far)
    table.place_marker("nova", side=ship.side, x=x, y=y, course=ship.course, radius=width / 2, turns_left=2)


def _advance_novas(table: Table) -> None:
    for nova in table.markers("nova"):
        near, far, width, dice = NOVA_TURNS[-nova.turns_left]
        _burn(
            table,
            "FT6.2",
            nova.id,
            "nova-cannon",
            _swept(table, nova.place, nova.course, ((0, far - near, width, dice),)),
        )
        nova.x, nova.y = ahead(nova.x, nova.y, nova.course, far - near)
        nova.radius, nova.turns_left = width / 2, nova.turns_left - 1
        table.touch(nova)
        if not nova.turns_left:
            table.remove_marker(nova)


def _charge_wave_guns(table: Table) -> None:
    """Charging comes after fire, so a gun cannot fire in the turn that fills it."""
    for ship in table.declaring("charge-wave"):
        if "wave-gun" in ship.fit.by_type:
            face = table.dice.roll()
            charge = ship.marks["wave-charge"] = ship.marks.get("wave-charge", 0) + face
            table.touch(ship)
            table.log(WaveGunCharged(table.turn, "FT6.4", (face,), ship.id, charge, seen_by=ship.side))


def _offer_charge(table: Table, ship: Ship) -> ActionOption | None:
    return _CHARGE_WAVE if ship.marks.get("wave-charge", 0) < FULL_CHARGE else None


def lose_wave_gun(table: Table, ship: Ship, mount: str) -> None:
    if charge := ship.marks.pop("wave-charge", 0):
        harm.blast(table, "FT6.4", ship.id, "wave-charge", ship, Hit((), charge, piercing=charge))


ARM_NOVA = ActionRule("arm-nova", ("nova-cannon",), lambda table, ship: _ARM_NOVA, guns="none")
CHARGE_WAVE = ActionRule("charge-wave", ("wave-gun",), _offer_charge)
ADVANCE_NOVAS = Phase("novas", _advance_novas, needs=("nova-cannon",))
CHARGE_WAVE_GUNS = Phase("charge-wave-guns", _charge_wave_guns, needs=("wave-gun",))
