"""`highground battle`: fight one space battle between computer captains."""

import argparse
from collections.abc import Iterator

import msgspec

from config.commands.output import show
from groundbridge.quick import resolve_boarding
from spacebattle.battle import Battle
from spacebattle.construction import record_sheet
from spacebattle.result import BattleResult
from spacebattle.scenarios import find_battle
from spacebattle.setup import BattleSetup, Side


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a battle file (TOML or JSON), or a built-in scenario's name")
    parser.add_argument("--seed", type=int, default=1, help="one seed gives one battle (default: 1)")
    parser.add_argument("--rules", help="crossover, ft2 or fleetbook, in place of the file's")
    parser.add_argument("--log", action="store_true", help="show every event, with its rule and dice")


def run(args: argparse.Namespace) -> None:
    setup = find_battle(args.file, edition=args.rules)
    battle = Battle(setup, args.seed, boarding=resolve_boarding)
    result = battle.play()
    assert result is not None, "both sides have captains"
    value = {
        **msgspec.structs.asdict(result),
        "seed": args.seed,
        "ship_turns": battle.ship_turns,
        "sides": {side.name: _names(side) for side in setup.sides},
    }
    lines = []
    if args.log:
        value["log"] = battle.log()
        lines = [*_log_lines(battle), ""]
    lines.append(_verdict(result))
    for side in setup.sides:
        lines += ["", side.name, *_side_lines(setup, side, result)]
    show(args, value, "\n".join(lines))


def _names(side: Side) -> dict[str, str]:
    return {ship.id: ship.name for ship in side.ships} | {squadron.id: squadron.name for squadron in side.squadrons}


def _log_lines(battle: Battle) -> Iterator[str]:
    turn = None
    for line in battle.log():
        if line.turn != turn:
            turn = line.turn
            yield f"Turn {turn}" if turn else "Deployment"
        dice = f" [{' '.join(map(str, line.dice))}]" if line.dice else ""
        yield f"  {line.rule:<6} {line.text}{dice}"


def _verdict(result: BattleResult) -> str:
    if result.winner is None:
        return f"A draw on turn {result.turns} ({result.reason})."
    of_the_enemy = {
        "broke off": "the enemy broke off",
        "withdrew": "the enemy withdrew",
        "destroyed": "no enemy is left",
    }
    return f"{result.winner} wins on turn {result.turns}: {of_the_enemy.get(result.reason, result.reason)}."


def _side_lines(setup: BattleSetup, side: Side, result: BattleResult) -> list[str]:
    rows = []
    ships = {outcome.id: outcome for outcome in result.ships}
    for ship in side.ships:
        if outcome := ships.get(ship.id):
            boxes = record_sheet(ship.design, setup.rules).hull_boxes
            hull = "" if outcome.fate == "destroyed" else f", {boxes - outcome.damage.boxes} of {boxes} boxes left"
            rows.append((ship.name, outcome.fate + hull))
    squadrons = {outcome.id: outcome for outcome in result.squadrons}
    for squadron in side.squadrons:
        if left := squadrons.get(squadron.id):
            rows.append((squadron.name, f"{left.fighters} of {squadron.fighters} fighters left"))
    landed = {outcome.id: outcome.landed_turn for outcome in result.landings}
    for landing in side.landings:
        turn = landed.get(landing.id)
        rows.append((f"Troops for {landing.zone}", "did not land" if turn is None else f"landed on turn {turn}"))
    width = max((len(name) for name, _ in rows), default=0)
    return [f"  {name:<{width}}  {state}" for name, state in rows]
