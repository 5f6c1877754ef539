"""Of the battles that two sides have on one world, one is played, and the others hang on it (C31)."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaign.strategy.state.engagements import ZoneBattle
from campaign.strategy.steps.theatre import Theatre
from groundbridge.battle import ROLES
from groundbridge.battlefield.even_table import can_be_a_game
from groundbridge.quick import odds_of
from groundbridge.result import GroundResult
from groundbridge.sway import attackers_sway


def choose_games(theatre: Theatre, opening: Sequence[ZoneBattle]) -> list[ZoneBattle]:
    """The same battles, with the walkovers marked and the others hung on their critical engagements."""
    rules = theatre.rules
    chosen = {one.key: replace(one, walkover=rules.walkovers and not can_be_a_game(one.battle)) for one in opening}
    rest = [one for one in chosen.values() if one.battle.kind == "zone"]
    while rules.critical_engagements and len(rest) > 1:
        critical = max(rest, key=_merit)
        if critical.walkover:
            break
        hanging = [one for one in rest if one is not critical and _facing(critical, one)]
        rest = [one for one in rest if one is not critical and not _facing(critical, one)]
        chosen |= {one.key: replace(one, hangs_on=critical.zone, walkover=False) for one in hanging}
        sways = tuple(one.battle.zone for one in hanging)
        chosen[critical.key] = replace(critical, battle=replace(critical.battle, sways=sways))
    return list(chosen.values())


def pass_on_sway(theatre: Theatre, critical: ZoneBattle, result: GroundResult) -> None:
    ground = theatre.engagement.ground
    if hanging := [one for one in ground.values() if one.hangs_on == critical.zone]:
        sway = attackers_sway(critical.battle, result)
        ground |= {one.key: replace(one, sway=sway * _facing(critical, one)) for one in hanging}


def _facing(critical: ZoneBattle, other: ZoneBattle) -> int:
    """1 if enemies in `critical` meet in `other` in the same roles, -1 if in each other's, and 0 if not at all."""
    for sign, sides in ((1, other.sides), (-1, other.sides[::-1])):
        if all(set(one) & set(two) for one, two in zip(critical.sides, sides, strict=True)):
            return sign
    return 0


def _merit(fight: ZoneBattle) -> tuple[bool, float, str]:
    """A game that is close and fills the table is best. Its dice settle a tie."""
    battle, odds = fight.battle, odds_of(fight.battle)
    smaller = min(battle.force(role).sgp for role in ROLES)
    return can_be_a_game(battle), min(smaller, battle.rules.table_size or smaller) * min(odds, 1 / odds), fight.seed
