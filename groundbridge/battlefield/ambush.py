"""The bookkeeping of the portal ambush (H1-H7). Its table and its rules of play are in its mission file."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from groundbridge.battle import ROLES, Role
from groundbridge.battlefield.missions import Layout
from groundbridge.settings import GroundRules
from groundbridge.troops.units import Unit
from tabletop.dice import Dice

Start = Literal["west", "east", "escort", "reserve"]

RESCUED_BEYOND = 24
DELIVERED_WITHIN = 3


def roll_for_attacker(dice: Dice) -> Role:
    """Outside a campaign, which of the two forces as entered makes the rescue (H1)."""
    return dice.pick(ROLES)


def ambush_layout(layout: Layout, rules: GroundRules) -> Layout:
    """The layout with the rescuers' zones, where they run along a short edge, as deep as the referee has set (H3)."""
    depth = min(rules.ambush_zone_depth, layout.width // 2)
    zones = tuple(
        replace(zone, x=layout.width - depth if zone.x else 0, width=depth)
        if zone.side == "attacker" and zone.depth == layout.depth
        else zone
        for zone in layout.zones
    )
    return replace(layout, zones=zones)


def split_force(units: Sequence[Unit], role: Role) -> dict[str, Start]:
    """A legal split, with the dearest units on the table (H3, H4). Players may choose another of the same sizes."""
    by_worth = sorted(units, key=lambda unit: (not unit.type.officer, -unit.sgp))
    starts: dict[str, Start] = {unit.id: "reserve" for unit in units}
    if role == "defender":
        return starts | {unit.id: "escort" for unit in _half(by_worth)}
    officers = [unit for unit in by_worth if unit.type.officer]
    troops = [unit for unit in by_worth if not unit.type.officer]
    for place, unit in enumerate(_half(troops) + officers[:1]):
        starts[unit.id] = "east" if place % 2 else "west"
    return starts


def _half(units: list[Unit]) -> list[Unit]:
    return units[: (len(units) + 1) // 2]


def reserves_arriving(faces: Sequence[int], waiting: int, rules: GroundRules) -> int:
    """How many of the rescuers' reserves a turn's dice bring on. Roll as many dice as the turn's number (H3)."""
    return min(waiting, sum(face >= rules.reserve_roll for face in faces))


def must_check_morale(starting_units: int, units_left: int) -> bool:
    return 2 * units_left < starting_units


def wins_with_hostage(role: Role, inches_from_portal: float) -> bool:
    """Whether the side that holds the hostage at the start of its own turn has won (H7)."""
    return inches_from_portal > RESCUED_BEYOND if role == "attacker" else inches_from_portal <= DELIVERED_WITHIN
