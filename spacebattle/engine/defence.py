"""Point defence against fighters and missiles (FT7.2, X4)."""

from spacebattle.decisions import Bearing, Target, Volley
from spacebattle.engine import harm
from spacebattle.engine.dogfights import in_contact
from spacebattle.engine.state import Ordnance, Ship, Squadron
from spacebattle.engine.table import Table
from spacebattle.geometry import TOLERANCE, distance, is_within
from spacebattle.weapons import Defence, Effect

DEFENCE_RANGE = 6


def _effect(table: Table, defence: Defence, threat: Squadron | Ordnance) -> tuple[Effect, int]:
    if isinstance(threat, Squadron):
        return defence.against_fighters, table.fighter_type(threat).heavy
    return defence.against_missiles, 0


def threats(table: Table, ship: Ship) -> list[Target]:
    """The squadrons and missiles that a ship's defences can engage. A base's can engage all in its zone."""
    if not (table.squadrons or table.ordnance) or not ship.fit.defences or ship.guns == "none":
        return []
    enemy = table.enemy[ship.side]
    pieces: list[Squadron | Ordnance] = [*table.flying(enemy)]
    pieces += [missile for missile in table.markers("missile") if missile.side == enemy]
    targets = []
    for piece in pieces:
        gap = distance(ship, piece)
        is_near = gap <= DEFENCE_RANGE + TOLERANCE
        is_direct = piece.target == ship.id or (is_near and ship.is_base)
        friend = table.ships.get(piece.target or "")
        if not (is_near or is_direct or (friend and is_within(ship, friend, DEFENCE_RANGE))):
            continue
        if isinstance(piece, Squadron) and in_contact(piece, table.flying(ship.side)):
            continue
        if bearings := _bearings(table, ship, piece, is_direct=is_direct):
            expected = sum(bearing.expected for bearing in bearings)
            targets.append(
                Target(piece.id, "squadron" if isinstance(piece, Squadron) else "missile", gap, bearings, expected)
            )
    return targets


def _bearings(table: Table, ship: Ship, threat: Squadron | Ordnance, *, is_direct: bool) -> tuple[Bearing, ...]:
    bearings = []
    for mount in ship.fit.defences:
        defence = table.edition.defences[mount.type]
        is_directed = not defence.director or ship.fit.fire_controls > 0
        if (is_direct or defence.area) and is_directed and mount.id not in ship.used:
            effect, heavy = _effect(table, defence, threat)
            bearings.append(Bearing(mount.id, mount.type, effect.mean(1, heavy), defence.director))
    return tuple(bearings)


def fire_at_threat(table: Table, ship: Ship, target: Target, volley: Volley) -> None:
    """Mounts left over once the threat is gone are wasted."""
    for name in volley.weapons:
        threat = table.squadrons.get(target.id) or table.ordnance.get(target.id)
        if threat is None or (isinstance(threat, Squadron) and threat.status != "flying"):
            return
        defence = table.edition.defences[ship.fit.hull.mounts[name].type]
        effect, heavy = _effect(table, defence, threat)
        harm.blast(table, defence.rule, ship.id, defence.type, threat, effect.roll(table.dice, 1, heavy))
