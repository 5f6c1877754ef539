"""The file that describes one damaged ship and its load, for working out losses outside a campaign."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from groundbridge.troops.catalogue import check_unit_type
from groundbridge.troops.losses import NO_CHECK, ShipLosses, ship_losses
from groundbridge.troops.units import Unit, UnitKind, UnitType, total_spaces
from groundbridge.wording import casualty_lines, loss_working, spaces_text
from tabletop.dice import Dice
from tabletop.errors import InputError

MOST_SPACES_PER_MASS = 5

Mass = Annotated[int, Meta(ge=1, le=1000)]
Count = Annotated[int, Meta(ge=0, le=100_000)]
Threshold = Annotated[int, Meta(ge=1, le=6)]


class CarriedUnit(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1)]
    kind: UnitKind
    men: Count | None = None
    droids: bool = False
    troops: Count = 0
    attack: Count = 0
    body: Count = 0


class LossFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1, le=1)] = 1
    name: str = ""
    mass: Mass
    boxes_lost: Count
    threshold: Threshold = NO_CHECK
    hull_boxes: Mass | None = None
    """Only for a Fleet Book hull."""
    destroyed: bool = False
    units: tuple[CarriedUnit, ...]


class UnitLoss(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A squad or hero has `men_lost`; a vehicle has `body_hits` and `seats_lost`."""

    name: str
    destroyed: bool
    men_lost: int | None = None
    body_hits: int | None = None
    seats_lost: int | None = None


class LossReport(Struct, frozen=True, kw_only=True):
    spaces_lost: float
    """A whole number, unless the whole of a load with an odd droid in it is lost."""
    units: list[UnitLoss]
    dice: list[int]
    working: list[str]
    summary: list[str]


def parse_dice(text: str) -> tuple[int, ...]:
    """Faces as people type them: `6,1,4`, `6 1 4` or `614`."""
    faces = re.sub(r"[\s,;]", "", text)
    if wrong := re.search(r"[^1-6]", faces):
        raise InputError(f'"{wrong[0]}" is not the face of a die; give numbers from 1 to 6, such as 6,1,4')
    return tuple(map(int, faces))


def check_load(load: list[Unit], mass: int) -> None:
    """Refuse a load that not even an amphibious ship of this MASS could hold (X5)."""
    if total_spaces(load) > mass * MOST_SPACES_PER_MASS:
        taken, most = spaces_text(total_spaces(load)), mass * MOST_SPACES_PER_MASS
        raise InputError(f"the load takes {taken}, and no ship of MASS {mass} holds more than {most} (X5)")


def loss_report(ship: LossFile, dice: Dice) -> LossReport:
    losses = _roll_losses(ship, dice)
    spaces = losses.spaces_lost
    return LossReport(
        spaces_lost=int(spaces) if spaces.denominator == 1 else float(spaces),
        units=_unit_losses(losses),
        dice=[roll.die for roll in losses.rolls],
        working=loss_working(losses),
        summary=casualty_lines(losses.load, losses.casualties) or ["Nobody is lost."],
    )


def _roll_losses(ship: LossFile, dice: Dice) -> ShipLosses:
    load = [_unit(number, entry) for number, entry in enumerate(ship.units, 1)]
    try:
        check_load(load, ship.mass)
    except InputError as error:
        raise error.within(place="units") from None
    return ship_losses(
        load,
        dice,
        ship=ship.name,
        mass=ship.mass,
        boxes_lost=ship.boxes_lost,
        threshold=ship.threshold,
        hull_boxes=ship.hull_boxes,
        destroyed=ship.destroyed,
    )


def _unit_losses(losses: ShipLosses) -> list[UnitLoss]:
    """A line for every unit of the load, hurt or not."""
    casualties = {casualty.unit: casualty for casualty in losses.casualties}
    lines = []
    for unit in losses.load:
        lost = casualties.get(unit.id, unit.losing(0))
        if unit.type.is_vehicle:
            seats = unit.seats if lost.destroyed else lost.seats_lost
            lines.append(UnitLoss(name=unit.name, destroyed=lost.destroyed, body_hits=lost.body_hits, seats_lost=seats))
        else:
            lines.append(UnitLoss(name=unit.name, destroyed=lost.destroyed, men_lost=lost.men_lost))
    return lines


def _unit(number: int, entry: CarriedUnit) -> Unit:
    unit_type = UnitType(
        name=entry.kind,
        kind=entry.kind,
        sgp=1,
        men=1 if entry.men is None else entry.men,
        droids=entry.droids,
        troops=entry.troops,
        attack=entry.attack,
        body=entry.body,
    )
    try:
        if entry.kind == "squad" and entry.men is None:
            raise InputError('"men" is missing')
        check_unit_type(unit_type)
    except InputError as error:
        raise error.within(place=f"units {number} ({entry.name})") from None
    return Unit(id=str(number), name=entry.name, type=unit_type)
