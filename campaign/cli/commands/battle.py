"""`highground battle`: fight one space battle between computer captains."""

import argparse
from collections.abc import Iterator

import msgspec

from campaign.cli.commands.files import add_file, read_battle
from campaign.cli.commands.output import show
from groundbridge.quick import resolve_boarding
from spacebattle.battle import Battle
from spacebattle.construction import record_sheet
from spacebattle.editions import all_editions
from spacebattle.results.result import BattleResult
from spacebattle.setup import Side


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser, "a battle file (TOML or JSON), or a built-in scenario's name")
    parser.add_argument("--seed", type=int, default=1, help="one seed gives one battle (default: 1)")
    parser.add_argument("--rules", help=f"one of {', '.join(all_editions())}, in place of the file's")
    parser.add_argument("--log", action="store_true", help="show every event, with its rule and dice")


def run(args: argparse.Namespace) -> None:
    setup = read_battle(args)
    battle = Battle(setup, args.seed, boarding=resolve_boarding)
    result = battle.play()
    assert result is not None, "both sides have captains"
    value = {
        **msgspec.structs.asdict(result),
        "seed": args.seed,
        "ship_turns": battle.ship_turns,
        "sides": {side.name: _names(side, battle) for side in setup.sides},
    }
    lines = []
    if args.log:
        value["log"] = battle.log()
        lines = [*_log_lines(battle), ""]
    lines.append(_verdict(result))
    for side in setup.sides:
        lines += ["", side.name, *_side_lines(battle, side, result)]
    show(args, value, "\n".join(lines))


def _names(side: Side, battle: Battle) -> dict[str, str]:
    names = {ship.id: ship.name for ship in side.ships} | {squadron.id: squadron.name for squadron in side.squadrons}
    return names | {piece.id: piece.name for piece in battle.reinforcements if piece.side == side.name}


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
        "broke off": "the other side broke off",
        "withdrew": "the other side withdrew",
        "destroyed": "no enemy was left",
    }
    return f"{result.winner} won on turn {result.turns}: {of_the_enemy.get(result.reason, result.reason)}."


def _side_lines(battle: Battle, side: Side, result: BattleResult) -> list[str]:
    strengths = {ship.id: record_sheet(ship.design, battle.setup.rules).hull_boxes for ship in side.ships}
    strengths |= {squadron.id: squadron.fighters for squadron in side.squadrons}
    strengths |= {piece.id: piece.strength for piece in battle.reinforcements}
    names, rows = _names(side, battle), []
    for ship in result.ships:
        if ship.id in names:
            boxes = strengths[ship.id]
            hull = "" if ship.fate == "destroyed" else f", {boxes - ship.damage.boxes} of {boxes} boxes left"
            rows.append((names[ship.id], ship.fate + hull))
    for squadron in result.squadrons:
        if squadron.id in names:
            rows.append((names[squadron.id], f"{squadron.fighters} of {strengths[squadron.id]} fighters left"))
    landed = {outcome.id: outcome.landed_turn for outcome in result.landings}
    for landing in side.landings:
        turn = landed.get(landing.id)
        rows.append((f"Troops for {landing.zone}", "did not land" if turn is None else f"landed on turn {turn}"))
    width = max((len(name) for name, _ in rows), default=0)
    return [f"  {name:<{width}}  {state}" for name, state in rows]
