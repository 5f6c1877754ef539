"""The critical engagement (X21): which part of each force stands on the table, and what the rest loses."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor

from msgspec.structs import replace

from groundbridge.attrition import spread_losses
from groundbridge.battle import ROLES, Force, GroundBattle, Role
from groundbridge.troops import Casualty, Unit, total_sgp
from spacebattle.errors import InputError

Miniatures = Mapping[str, int]
"""The figures or vehicle models that a player owns, by unit type. An empty list means that none was given."""


def eligible_units(battle: GroundBattle, role: Role) -> tuple[Unit, ...]:
    """The units that could be put on the table: in a boarding action, those that fit a corridor (X16)."""
    return tuple(unit for unit in battle.force(role).units if battle.kind != "boarding" or unit.can_board)


def cut_factor(battle: GroundBattle) -> Fraction:
    larger = max(total_sgp(eligible_units(battle, role)) for role in ROLES)
    limit = battle.rules.table_size
    return Fraction(limit, larger) if 0 < limit < larger else Fraction(1)


def table_budget(battle: GroundBattle, role: Role) -> int:
    return floor(total_sgp(eligible_units(battle, role)) * cut_factor(battle))


def models_needed(units: Sequence[Unit]) -> Counter[str]:
    needed: Counter[str] = Counter()
    for unit in units:
        needed[unit.type.name] += 1 if unit.type.is_vehicle else unit.strength
    return needed


def models_lacking(units: Sequence[Unit], owned: Miniatures) -> Counter[str]:
    return models_needed(units) - Counter(owned) if owned else Counter()


def cut_force(battle: GroundBattle, role: Role, budget: int, owned: Miniatures) -> tuple[str, ...]:
    """The ids of a likeness of the whole force that fits the budget and the player's miniatures.

    It always holds one unit: if need be one over the budget, or one that the player has no models for.
    """
    force, units = battle.force(role), eligible_units(battle, role)
    chosen: list[Unit] = []

    def fits(unit: Unit) -> bool:
        wanted = [*chosen, unit]
        return unit not in chosen and total_sgp(wanted) <= budget and not models_lacking(wanted, owned)

    for essential in _essentials(force, units):
        if not any(unit in chosen for unit in essential) and (affordable := list(filter(fits, essential))):
            chosen.append(min(affordable, key=lambda unit: unit.sgp))
    while candidates := list(filter(fits, units)):
        chosen.append(_least_represented(candidates, chosen, units, budget))
    if units and not chosen:
        chosen.append(min(units, key=lambda unit: (bool(models_lacking([unit], owned)), unit.sgp)))
    return tuple(unit.id for unit in units if unit in chosen)


def _essentials(force: Force, units: Sequence[Unit]) -> list[list[Unit]]:
    """Groups that should each have a unit on the table: the first to arrive, officers, and observers for support."""
    first_turn = min((force.arrival_turn(unit.id) for unit in units), default=1)
    observers = [unit for unit in units if unit.type.comm_link and (force.ortillery or force.strikes)]
    first = [unit for unit in units if force.arrival_turn(unit.id) == first_turn]
    return [[unit for unit in units if unit.type.officer], observers, first]


def _least_represented(candidates: list[Unit], chosen: list[Unit], units: Sequence[Unit], budget: int) -> Unit:
    """A unit of the type that is furthest below its share of the budget."""
    scale = Fraction(budget, total_sgp(units))
    shortfall: dict[str, Fraction] = {unit.type.name: Fraction(0) for unit in units}
    for unit in units:
        shortfall[unit.type.name] += unit.sgp * scale
    for unit in chosen:
        shortfall[unit.type.name] -= unit.sgp
    return max(candidates, key=lambda unit: (shortfall[unit.type.name], unit.sgp))


def check_swap(battle: GroundBattle, role: Role, unit_ids: Sequence[str], budget: int, owned: Miniatures) -> None:
    """Refuse a choice of units that breaks the budget or needs miniatures that the player has not listed."""
    units = {unit.id: unit for unit in eligible_units(battle, role)}
    if unknown := [unit_id for unit_id in unit_ids if unit_id not in units]:
        raise InputError(f'you have no unit "{unknown[0]}" that can fight here')
    chosen = [unit for unit in units.values() if unit.id in unit_ids]
    if not chosen:
        raise InputError("put at least one unit on the table")
    if tuple(unit.id for unit in chosen) == cut_force(battle, role, budget, owned):
        return
    if total_sgp(chosen) > budget:
        raise InputError(f"these units cost {total_sgp(chosen):,} SGP, and your budget is {budget:,}")
    for name, short in models_lacking(chosen, owned).items():
        raise InputError(f"this needs {short} more of {name} than your list of miniatures has")


def off_table_losses(rest: Sequence[Unit], share: Fraction) -> tuple[Casualty, ...]:
    """The losses of the units that were not on the table, given the share of SGP lost by those that were."""
    return tuple(replace(casualty, off_table=True) for casualty in spread_losses(rest, total_sgp(rest) * share))
