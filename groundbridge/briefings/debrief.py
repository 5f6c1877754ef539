"""A result as one reader may know it: their own losses unit by unit, and the enemy's in outline."""

from collections.abc import Collection

from msgspec import Struct

from groundbridge.battle import ROLES, Force, GroundBattle, Role, opponent
from groundbridge.briefings.pack import Pack, fielded_units
from groundbridge.result import GroundResult, Round, SideOutcome, prisoners_taken, sgp_lost, units_after
from groundbridge.troops.units import total_sgp
from groundbridge.wording import casualty_lines, counted

_ACE_FATES = {"killed": "Its ace is killed.", "escaped": "Its ace gets away.", "captured": "Its ace is taken prisoner."}


class SideDebrief(Struct, frozen=True, kw_only=True):
    role: Role
    side: str
    percent_lost: int
    """Of its SGP on the table, or of the whole force in a quick result."""
    fighter_down: bool
    prisoners: tuple[str, ...]
    """Its people who were taken."""
    sgp_lost: int | None = None
    """This and what follows are given only for a side that the reader may see."""
    sgp_lost_off_table: int | None = None
    """The part of `sgp_lost` that fell in the wider battle (X21)."""
    outcome: SideOutcome | None = None
    lines: tuple[str, ...] = ()


class Debrief(Struct, frozen=True, kw_only=True):
    version: int = 1
    winner: Role
    headline: str
    turns: int
    sides: tuple[SideDebrief, ...]
    fortune: tuple[int, ...]
    """This and `rounds` are the working of a quick result."""
    rounds: tuple[Round, ...]
    conceded: bool = False


def debrief(battle: GroundBattle, pack: Pack, result: GroundResult, seen: Collection[Role]) -> Debrief:
    return Debrief(
        winner=result.winner,
        headline=_headline(battle, result.winner),
        turns=result.turns,
        sides=tuple(_side(battle, pack, result, role, in_full=role in seen) for role in ROLES),
        fortune=result.fortune,
        rounds=result.rounds,
        conceded=result.conceded,
    )


def _headline(battle: GroundBattle, winner: Role) -> str:
    prize = battle.hostage.name if battle.hostage else battle.zone
    verbs = ("freed", "kept") if battle.hostage else ("took", "held")
    return f"{battle.force(winner).name} {verbs[ROLES.index(winner)]} {prize}"


def _side(battle: GroundBattle, pack: Pack, result: GroundResult, role: Role, *, in_full: bool) -> SideDebrief:
    force, outcome = battle.force(role), result.outcome(role)
    engaged = force.units if result.source == "quick" else fielded_units(battle, pack, role)
    ids = {unit.id for unit in engaged}
    before, after = total_sgp(engaged), total_sgp(unit for unit in units_after(battle, result, role) if unit.id in ids)
    lost = sgp_lost(battle, result, role)
    return SideDebrief(
        role=role,
        side=force.name,
        percent_lost=100 * (before - after) // max(1, before),
        fighter_down=outcome.downed is not None,
        prisoners=tuple(prisoner.name for prisoner in prisoners_taken(battle, result, opponent(role))),
        sgp_lost=lost if in_full else None,
        sgp_lost_off_table=lost - (before - after) if in_full else None,
        outcome=outcome if in_full else None,
        lines=_lines(force, outcome) if in_full else (),
    )


def _lines(force: Force, outcome: SideOutcome) -> tuple[str, ...]:
    lines = casualty_lines(force.units, outcome.casualties)
    lines += [f"{unit.name} is taken prisoner." for unit in force.units if unit.id in outcome.captured]
    if downed := outcome.downed:
        squadron = next(strike.squadron_name for strike in force.strikes if strike.squadron == downed.squadron)
        lines.append(f"{squadron} loses a fighter. {_ACE_FATES[downed.ace] if downed.ace else ''}".strip())
    if outcome.ortillery_spent:
        lines.append(f"{counted(len(outcome.ortillery_spent), 'ortillery system')} must be reloaded.")
    return tuple(lines)
