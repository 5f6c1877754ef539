"""The results of battles that nobody plays: rolled for (C16, C31) or conceded (C32)."""

from msgspec.structs import replace

from campaign.strategy.state.engagements import SpaceBattle, ZoneBattle
from groundbridge.battle import ROLES, opponent
from groundbridge.result import GroundResult, SideOutcome, sgp_lost
from groundbridge.sway import swayed_result
from groundbridge.troops.attrition import spread_losses
from groundbridge.troops.units import total_sgp
from spacebattle.results.result import BattleResult
from tabletop.dice import Dice

CONCEDED = "conceded"
"""The `reason` of a conceded space battle's result."""


def roll_ground_battle(fight: ZoneBattle) -> GroundResult:
    return swayed_result(fight.battle, fight.sway, Dice(fight.seed))


def concede_ground_battle(fight: ZoneBattle, side: int) -> GroundResult:
    """That side loses what the quick result would have cost it, and at least half its SGP. The enemy loses nothing."""
    role, rolled = ROLES[side], roll_ground_battle(fight)
    force, outcome = fight.battle.force(role), rolled.outcome(role)
    if 2 * sgp_lost(fight.battle, rolled, role) < force.sgp:
        free = [unit for unit in force.units if unit.id not in outcome.captured]
        outcome = replace(outcome, casualties=spread_losses(free, max(0, total_sgp(free) - force.sgp // 2)))
    unhurt = SideOutcome(strikes_unused=tuple(strike.id for strike in fight.battle.force(opponent(role)).strikes))
    attacker, defender = (outcome if one == role else unhurt for one in ROLES)
    return GroundResult(winner=opponent(role), source="quick", conceded=True, attacker=attacker, defender=defender)


def concede_space_battle(battle: SpaceBattle, side: int, fought: BattleResult) -> BattleResult:
    """That side takes its losses in `fought`, lands nothing and is beaten. The enemy loses nothing."""
    loser, winner = battle.setup.sides[side], battle.setup.sides[1 - side]
    ships, squadrons = {one.id for one in loser.ships}, {one.id for one in loser.squadrons}
    return BattleResult(
        winner=winner.name,
        reason=CONCEDED,
        turns=fought.turns,
        ships=tuple(one for one in fought.ships if one.id in ships),
        squadrons=tuple(one for one in fought.squadrons if one.id in squadrons),
    )
