"""`highground forecast`: fight a battle many times and give the odds."""

import argparse
import time
from collections.abc import Callable

import msgspec

from campaign.cli.commands.files import add_file, read_battle
from campaign.cli.commands.output import progress, show
from groundbridge.quick import resolve_boarding
from spacebattle.editions import all_editions
from spacebattle.forecast import Forecast, ShipLosses, SideLosses, forecast, mean
from spacebattle.setup import BattleSetup

_SECONDS_BETWEEN_REPORTS = 2
_USUAL_RUNS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser, "a battle file (TOML or JSON), or a built-in scenario's name")
    parser.add_argument(
        "--runs",
        type=int,
        help=f"battles to fight (default: until the odds are within about 3 points, at most {_USUAL_RUNS})",
    )
    parser.add_argument("--seed", type=int, default=1, help="one seed gives one answer (default: 1)")
    parser.add_argument("--workers", type=int, default=1, help="processes to share the runs among (default: 1)")
    parser.add_argument("--rules", help=f"one of {', '.join(all_editions())}, in place of the file's")


def run(args: argparse.Namespace) -> None:
    setup = read_battle(args)
    started = time.perf_counter()
    runs = _USUAL_RUNS if args.runs is None else args.runs
    odds = forecast(
        setup,
        runs,
        args.seed,
        workers=args.workers,
        stop_early=args.runs is None,
        boarding=resolve_boarding,
        on_progress=_reporter(runs),
    )
    seconds = time.perf_counter() - started
    value = {
        **msgspec.structs.asdict(odds),
        "seed": args.seed,
        "win_chances": {name: odds.chance(name) for name in odds.wins},
        "draw_chance": odds.chance(None),
        "seconds": seconds,
    }
    show(args, value, _describe(setup, odds, seconds))


def _reporter(runs: int) -> Callable[[int], None]:
    last_report = time.monotonic()

    def report(done: int) -> None:
        nonlocal last_report
        if time.monotonic() - last_report >= _SECONDS_BETWEEN_REPORTS:
            last_report = time.monotonic()
            progress(f"{done:,} of {runs:,} battles fought")

    return report


def _describe(setup: BattleSetup, odds: Forecast, seconds: float) -> str:
    lines = [f"Battles fought: {odds.runs:,}, in {seconds:.1f} s. They lasted {mean(odds.turns):.1f} turns on average."]
    outcomes: list[tuple[str, str | None]] = [*((f"{name} won", name) for name in odds.wins), ("Draw", None)]
    width = max(len(label) for label, _ in outcomes)
    for label, winner in outcomes:
        chance = odds.chance(winner)
        lines.append(
            f"  {label:<{width}}  {chance.estimate:6.1%}  (95% interval {chance.low:.1%} to {chance.high:.1%})"
        )
    for name, ways in odds.ways_won.items():
        if len(ways) > 1:
            endings = ", ".join(f"{way} {count:,}" for way, count in ways.items())
            lines.append(f"How {name} won: {endings}.")
    for side, losses in zip(setup.sides, odds.sides, strict=True):
        lines += ["", *_describe_losses(losses, odds.runs)]
        for landing in side.landings:
            share = losses.landings_made[landing.id] / odds.runs
            lines.append(f"  Troops for {landing.zone} land during the battle {share:.1%} of the time.")
    return "\n".join(lines)


def _describe_losses(side: SideLosses, runs: int) -> list[str]:
    lines = [
        f"{side.name} loses on average {mean(side.ships_lost):.1f} ships, {mean(side.mass_lost):.0f} MASS"
        f" and {mean(side.fighters_lost):.1f} fighters{' of its opening forces' if side.reinforcements else ''}."
    ]
    width = max((len(ship.name) for ship in side.ships + side.reinforcements), default=0)
    lines += [f"  {ship.name:<{width}}  {_describe_ship(ship)}" for ship in side.ships]
    for ship in side.reinforcements:
        lines.append(f"  {ship.name:<{width}}  arrives {ship.times_present / runs:6.1%}, then {_describe_ship(ship)}")
    return lines


def _describe_ship(ship: ShipLosses) -> str:
    when_kept = f", else {mean(ship.boxes_lost):.1f} boxes" if ship.boxes_lost else ""
    return f"lost {ship.times_lost / ship.times_present:6.1%}{when_kept}"
