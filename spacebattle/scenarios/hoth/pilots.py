"""Rogue Squadron, the Jedi, proton torpedoes, the TIE Advanced and the Falcon's agility (F3 to F7)."""

from dataclasses import replace
from functools import cache
from math import hypot

from msgspec import structs

from spacebattle.decisions import IllegalAnswer, Moves, RepairJob, SquadronMoveOptions
from spacebattle.editions.fleetbook import crew
from spacebattle.effects import one_on
from spacebattle.engine import repairs
from spacebattle.engine.edition import Condition, Phase, Question, Rulebook
from spacebattle.engine.orders import not_on_offer
from spacebattle.engine.state import Ship
from spacebattle.engine.table import Table
from spacebattle.geometry import TOLERANCE
from spacebattle.scenarios.hoth import forces
from spacebattle.scenarios.hoth.decisions import JediMoveDecision
from spacebattle.scenarios.hoth.state import run_of
from spacebattle.weapons import Effect, FighterRules, FighterType, Hit
from tabletop.dice import Dice

JEDI_MARK = "jedi"
CONDITIONS = {JEDI_MARK: Condition(manoeuvres=False, bars=("roll", "ram"))}
JEDI_MOVES = (36, 12)
_REPAIR_BONUS = {forces.LUKE.id: 2, forces.VADER.id: 1}
"""Luke has his R2 unit."""


def _is_rogue(table: Table, piece: str) -> bool:
    return piece in table.squadrons and forces.ROGUE in table.squadrons[piece].options


def adjust(table: Table, attacker: str, target: str, effect: Effect) -> Effect:
    bonus = attacker in forces.JEDI or _is_rogue(table, attacker)
    penalty = target == forces.FALCON_ID or _is_rogue(table, target)
    if target in forces.JEDI:
        return _past_a_jedi(effect.plus(bonus, rerolls=False))
    if target == forces.FALCON_ID and attacker not in table.ships and attacker not in table.squadrons:
        return _glancing(effect)
    return effect.plus(bonus - penalty)


def _glancing(warhead: Effect) -> Effect:
    """A missile rolls nothing but damage, so the Falcon's -1 comes off each of those dice (F7)."""

    def roll(dice: Dice, count: int, screens: int) -> Hit:
        hit = warhead.roll(dice, count, screens)
        damage = max(0, hit.damage - count)
        return structs.replace(hit, damage=damage, piercing=min(hit.piercing, damage // 2))

    return Effect(roll, lambda count, screens: max(0.0, warhead.mean(count, screens) - count))


def _past_a_jedi(effect: Effect) -> Effect:
    """Each attack die counts only after a 6. A missile or a pulse torpedo needs one 6 for the whole shot."""

    def roll(dice: Dice, strength: int, screens: int) -> Hit:
        first = tuple(dice.rolls(strength if effect.counts_dice else 1))
        if 6 not in first:
            return Hit(first)
        hit = effect.roll(dice, first.count(6) if effect.counts_dice else strength, screens)
        return structs.replace(hit, dice=first + hit.dice)

    return Effect(roll, lambda strength, screens: effect.mean(strength, screens) / 6)


def _with_flight_types(rules: FighterRules) -> FighterRules:
    @cache
    def type_of(options: tuple[str, ...]) -> FighterType:
        kind = rules.type_of(options)
        if forces.PROTON_TORPEDOES in options:
            return replace(kind, torpedoes=rules.type_of(("torpedo",)).torpedoes)
        return replace(kind, against_ships=one_on(6)) if forces.TIE_ADVANCED in options else kind

    return replace(rules, type_of=type_of)


def amend(edition: Rulebook) -> Rulebook:
    """The only jump is the Falcon's, by its own rule."""
    return replace(
        edition,
        fighters=_with_flight_types(edition.fighters),
        actions=tuple(action for action in edition.actions if action.name != "jump"),
    )


def _attempt_repair(table: Table, ship: Ship, job: RepairJob) -> None:
    crew.attempt_repair(table, ship, job, _REPAIR_BONUS.get(ship.id, 0))


def jedi_move(name: str, reach: int) -> Phase:
    """After the flights, and the loser of the initiative first. A damaged drive cuts the move as it does thrust."""

    def begin(table: Table) -> None:
        loser = table.enemy[table.progress.initiative]
        ships = table.seen[loser] + table.seen[table.enemy[loser]]
        run_of(table).jedi_to_move = [ship.id for ship in ships if JEDI_MARK in ship.marks and ship.fit.thrust]

    def proceed(table: Table) -> None:
        if waiting := run_of(table).jedi_to_move:
            ship = table.ships[waiting.pop(0)]
            options = SquadronMoveOptions(ship.id, reach * ship.fit.thrust / ship.sheet.thrust)
            moved = table.progress.ships_have_moved
            table.ask(JediMoveDecision, ship.side, squadrons=(options,), ships_have_moved=moved)

    return Phase(name, begin, proceed)


def _check_move(table: Table, decision: JediMoveDecision, moves: Moves) -> None:
    options = decision.squadrons[0]
    ship: Ship = table.ships[options.squadron]
    if moves.missiles:
        raise not_on_offer("missile", moves.missiles[0].missile, [])
    for index, move in enumerate(moves.squadrons):
        if index or move.squadron != ship.id:
            raise not_on_offer("craft", move.squadron, [ship.id])
        if move.land_on or move.screen:
            raise IllegalAnswer("a Jedi craft neither lands nor screens (F4)", place=ship.name)
        if not (length := hypot(move.x - ship.x, move.y - ship.y)) <= options.reach + TOLERANCE:
            raise IllegalAnswer(f"it can move {options.reach:g}, not {length:.2f} (F4)", place=ship.name)
        if not 1 <= move.facing <= 12:
            raise IllegalAnswer(f"a facing is from 1 to 12, not {move.facing}", place=ship.name)


def _move(table: Table, decision: JediMoveDecision, moves: Moves) -> None:
    for move in moves.squadrons:
        ship = table.ships[move.squadron]
        ship.path = (ship.place, (float(move.x), float(move.y)))
        (ship.x, ship.y), ship.course = ship.path[-1], move.facing
        table.touch(ship)


DAMAGE_CONTROL, _ = repairs.damage_control(crew.parties, _attempt_repair, crew.MOST_PARTIES_A_JOB)
MOVES = Question(JediMoveDecision, Moves, _check_move, _move)
PRIMARY_MOVE = jedi_move("jedi-move", JEDI_MOVES[0])
SECONDARY_MOVE = jedi_move("jedi-secondary-move", JEDI_MOVES[1])
