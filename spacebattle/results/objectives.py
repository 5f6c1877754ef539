"""An objective for the weaker side of a lopsided battle, judged from the ordinary result however it was fought (C33).

Every kind asks for damage to the enemy, since a side may break off at will and so merely surviving is no feat.
"""

from fractions import Fraction
from math import ceil
from typing import Literal

from msgspec import Struct

from spacebattle.construction import record_sheet
from spacebattle.results.result import BattleResult
from spacebattle.setup import BattleSetup, ShipEntry
from spacebattle.strength import side_points

Kind = Literal["convoy", "escape", "last-stand"]

_LOPSIDED = Fraction(3, 2)
_TOLL: dict[Kind, Fraction] = {"convoy": Fraction(1, 3), "escape": Fraction(1, 4), "last-stand": Fraction(1, 2)}
"""Of the weaker side's own fighting hull boxes, before it is scaled down by the odds."""
_LEAST_BOXES = 3
_TO_SAVE: dict[Kind, Fraction] = {"convoy": Fraction(1, 2), "escape": Fraction(1, 5), "last-stand": Fraction(0)}


class SpaceObjective(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Both sides may read it: it is made only from what lies open at a table."""

    kind: Kind
    side: int
    """The weaker side, 0 or 1."""
    boxes: int
    """The hull boxes that it must mark on the enemy. A ship destroyed or taken counts for all that it had left."""
    ships: tuple[str, ...]
    mass: int
    """So much MASS of those `ships` must be neither destroyed nor captured."""
    reward: int
    """In FTP."""


def objective_for(setup: BattleSetup, reward_percent: int) -> SpaceObjective | None:
    """None for a close battle, and for a weaker side that has no warship or base to fight with."""
    points = [side_points(side, setup.rules) for side in setup.sides]
    weaker = points.index(min(points))
    hulls = setup.sides[weaker].ships
    fighting = [hull for hull in hulls if hull.design.hull in ("warship", "base")]
    enemy_boxes = sum(_boxes_left(hull, setup) for hull in setup.sides[1 - weaker].ships if not hull.zone)
    if not reward_percent or max(points) <= _LOPSIDED * min(points) or not fighting or not enemy_boxes:
        return None
    mobile = [hull for hull in hulls if not hull.zone and record_sheet(hull.design, setup.rules).can_jump(hull.damage)]
    convoy = [hull for hull in mobile if hull.design.hull != "warship"]
    kind: Kind = "convoy" if convoy else "escape" if len(mobile) > 1 else "last-stand"
    charges = {"convoy": convoy, "escape": mobile, "last-stand": []}[kind]
    own_boxes = sum(_boxes_left(hull, setup) for hull in fighting)
    return SpaceObjective(
        kind=kind,
        side=weaker,
        boxes=min(enemy_boxes, max(_LEAST_BOXES, ceil(_TOLL[kind] * own_boxes * Fraction(min(points), max(points))))),
        ships=tuple(hull.id for hull in charges),
        mass=ceil(_TO_SAVE[kind] * sum(hull.design.mass for hull in charges)),
        reward=max(1, min(points) * reward_percent // 100),
    )


def is_met(objective: SpaceObjective, setup: BattleSetup, result: BattleResult) -> bool:
    lost = {ship.id for ship in result.ships if ship.fate in ("destroyed", "captured")}
    boxes = {ship.id: ship.damage.boxes for ship in result.ships}
    marked = sum(
        _boxes_left(hull, setup) if hull.id in lost else boxes.get(hull.id, hull.damage.boxes) - hull.damage.boxes
        for hull in setup.sides[1 - objective.side].ships
    )
    saved = [hull for hull in setup.sides[objective.side].ships if hull.id in objective.ships and hull.id not in lost]
    return marked >= objective.boxes and sum(hull.design.mass for hull in saved) >= objective.mass


def _boxes_left(hull: ShipEntry, setup: BattleSetup) -> int:
    return record_sheet(hull.design, setup.rules).hull_boxes - hull.damage.boxes
