"""How a ground battle ended. A table and the quick result (C16) both give this one type (C11)."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from groundbridge.battle import ROLES, Force, GroundBattle, Prisoner, Role, opponent
from groundbridge.grades import MARGINS, Margin, margin_for
from groundbridge.support import Strike
from groundbridge.troops.attrition import spread_losses
from groundbridge.troops.units import Casualty, Unit, survivors, total_sgp
from tabletop.errors import InputError

AceFate = Literal["killed", "escaped", "captured"]
"""`escaped` lived through the crash and is back with his squadron (X25)."""


class _Part(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class DownedFighter(_Part, frozen=True, kw_only=True):
    """The squadron loses one fighter (X24). `ace` is set if its ace was flying."""

    squadron: str
    ace: AceFate | None = None


class SideOutcome(_Part, frozen=True, kw_only=True):
    """What the battle cost one side. A unit that is not named came through unchanged."""

    casualties: tuple[Casualty, ...] = ()
    """Those off the table included."""
    captured: tuple[str, ...] = ()
    """Its heroes who were taken alive. They leave the force and are not among the casualties."""
    downed: DownedFighter | None = None
    """At most one, since it ends the zone's air support."""
    ortillery_spent: tuple[str, ...] = ()
    """The ids of the systems that fired and must be reloaded (X14)."""
    strikes_unused: tuple[str, ...] = ()
    """The ids of the strikes that were never called. They are left for a second battle in the zone (X23)."""


class Round(_Part, frozen=True, kw_only=True):
    """One round of a quick result. Each pair is the attacker's figure, then the defender's."""

    firepower: tuple[int, int]
    dice: tuple[tuple[int, ...], tuple[int, ...]]
    sgp_lost: tuple[int, int]


class GroundResult(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """There are no draws: an attack that does not win has failed. A rescue that wins frees the hostage."""

    version: int = 1
    winner: Role
    source: Literal["table", "quick"] = "table"
    turns: int = 0
    attacker: SideOutcome = SideOutcome()
    defender: SideOutcome = SideOutcome()
    fortune: tuple[int, ...] = ()
    """In a quick result, the attacker's and the defender's die for the whole battle."""
    rounds: tuple[Round, ...] = ()
    margin: Margin | None = None
    """With `winner`, its grade (C30). Unset where results have no grades."""
    holder: Role | None = None
    """Set if the grade gives the zone to the side that lost the game."""
    tolls: tuple[int, int] = (0, 0)
    """The percentage of its remaining troops that the grade costs the attacker, then the defender."""
    conceded: bool = False
    """The loser gave it up unplayed (C32)."""

    @property
    def zone_winner(self) -> Role:
        return self.holder or self.winner

    def outcome(self, role: Role) -> SideOutcome:
        return self.attacker if role == "attacker" else self.defender


def units_after(battle: GroundBattle, result: GroundResult, role: Role) -> tuple[Unit, ...]:
    """One side's units with their new wounds, less the destroyed and the captured."""
    return survivors(_after_the_game(battle, result, role), toll_casualties(battle, result, role))


def _after_the_game(battle: GroundBattle, result: GroundResult, role: Role) -> tuple[Unit, ...]:
    outcome = result.outcome(role)
    free = (unit for unit in battle.force(role).units if unit.id not in outcome.captured)
    return survivors(free, outcome.casualties)


def toll_casualties(battle: GroundBattle, result: GroundResult, role: Role) -> tuple[Casualty, ...]:
    """What the grade costs a side on top of its outcome's casualties. Heroes fall only on the table (C30)."""
    if not (toll := result.tolls[ROLES.index(role)]):
        return ()
    troops = [unit for unit in _after_the_game(battle, result, role) if unit.type.kind != "hero"]
    return tuple(replace(one, off_table=True) for one in spread_losses(troops, Fraction(total_sgp(troops) * toll, 100)))


def attackers_lead(battle: GroundBattle, result: GroundResult) -> int:
    """From 3, the attacker's decisive win, to -3, the defender's. A result with no grade is judged by its losses."""
    order = (result.winner, opponent(result.winner))
    lost = (100 * sgp_lost(battle, result, role) // max(1, battle.force(role).sgp) for role in order)
    return (MARGINS.index(result.margin or margin_for(*lost)) + 1) * (1 if result.winner == "attacker" else -1)


def sgp_lost(battle: GroundBattle, result: GroundResult, role: Role) -> int:
    return battle.force(role).sgp - total_sgp(units_after(battle, result, role))


def strikes_left(battle: GroundBattle, result: GroundResult, role: Role) -> tuple[Strike, ...]:
    """What a side may still call on in this zone: nothing once a fighter is shot down (X24)."""
    outcome = result.outcome(role)
    unused = () if outcome.downed else outcome.strikes_unused
    return tuple(strike for strike in battle.force(role).strikes if strike.id in unused)


def ace_name(squadron_name: str) -> str:
    return f"{squadron_name}'s ace"


def prisoners_taken(battle: GroundBattle, result: GroundResult, captor: Role) -> tuple[Prisoner, ...]:
    """The heroes and the ace whom `captor` took in the fighting."""
    force, outcome = battle.force(opponent(captor)), result.outcome(opponent(captor))
    taken = [Prisoner(id=unit.id, name=unit.name, kind="hero") for unit in force.units if unit.id in outcome.captured]
    if outcome.downed and outcome.downed.ace == "captured":
        name = next(strike.squadron_name for strike in force.strikes if strike.squadron == outcome.downed.squadron)
        taken.append(Prisoner(id=outcome.downed.squadron, name=ace_name(name), kind="ace"))
    return tuple(taken)


def check_result(battle: GroundBattle, result: GroundResult) -> None:
    """Raise `InputError` unless the result could have come from this battle.

    Messages name units of both sides, so show them only to someone who may know the side at fault.
    """
    if result.turns < 0:
        raise InputError("a battle cannot last fewer than 0 turns")
    if not all(0 <= toll <= 100 for toll in result.tolls):
        raise InputError("a toll is a percentage from 0 to 100")
    for role in ROLES:
        try:
            _check_troops(battle.force(role), result.outcome(role))
            _check_support(battle.force(role), result.outcome(role))
        except InputError as error:
            raise error.within(place=role) from None


def _check_troops(force: Force, outcome: SideOutcome) -> None:
    units = {unit.id: unit for unit in force.units}
    named = [casualty.unit for casualty in outcome.casualties] + list(outcome.captured)
    _check_ids("unit", named, units)
    for casualty in outcome.casualties:
        _check_casualty(units[casualty.unit], casualty)
    for unit_id in outcome.captured:
        if units[unit_id].type.kind != "hero":
            raise InputError(f"{units[unit_id].name} is not a hero, and only heroes and aces become prisoners")


def _check_casualty(unit: Unit, casualty: Casualty) -> None:
    men, body = (0, unit.strength) if unit.type.is_vehicle else (unit.strength, 0)
    for lost, held, what in (
        (casualty.men_lost, men, "men"),
        (casualty.body_hits, body, "body points"),
        (casualty.seats_lost, unit.seats, "seats"),
    ):
        if not 0 <= lost <= held:
            raise InputError(f"{unit.name} has {held} {what} and cannot lose {lost}")


def _check_support(force: Force, outcome: SideOutcome) -> None:
    _check_ids("ortillery system", outcome.ortillery_spent, [system.id for system in force.ortillery])
    _check_ids("strike", outcome.strikes_unused, [strike.id for strike in force.strikes])
    if downed := outcome.downed:
        flown = [strike for strike in force.strikes if strike.squadron == downed.squadron]
        if not flown:
            raise InputError(f'squadron "{downed.squadron}" has no strike in this battle')
        if downed.ace and not any(strike.ace for strike in flown):
            raise InputError(f"no ace of {flown[0].squadron_name} flies in this battle")


def _check_ids(what: str, named: Iterable[str], known: Iterable[str]) -> None:
    present = set(known)
    for name, times in Counter(named).items():
        if name not in present:
            raise InputError(f'there is no {what} "{name}" on this side')
        if times > 1:
            raise InputError(f'{what} "{name}" is named twice')
