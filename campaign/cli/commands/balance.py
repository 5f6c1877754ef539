"""`highground balance`: bots play many campaigns of a preset, to show whether its rules make a good game."""

import argparse
import time
from typing import Any

import msgspec

from campaign.cli.commands.output import progress, show
from campaign.strategy.balance import Balance, Record, Trial, play_runs, tally
from campaign.strategy.balance.verdicts import verdicts
from campaign.strategy.bots.styles import STYLES
from campaign.strategy.presets import PRESETS, new_plan
from campaign.strategy.presets.planning import with_rules
from campaign.strategy.settings import CampaignRules
from spacebattle.forecast import Chance
from tabletop.conversion import convert, fold
from tabletop.errors import InputError

_SECONDS_BETWEEN_REPORTS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("preset", choices=PRESETS, metavar="PRESET", help=", ".join(PRESETS))
    parser.add_argument("--runs", type=int, default=20, help="how many campaigns, each on a new map (default: 20)")
    parser.add_argument("--seed", type=int, default=1, help="one seed gives one answer (default: 1)")
    parser.add_argument("--workers", type=int, default=1, help="processes to share the runs among (default: 1)")
    parser.add_argument("--factions", type=int, help="in place of the preset's; the map grows or shrinks to suit")
    parser.add_argument("--style", choices=STYLES, help="a bot that takes each seat in turn, against standard bots")
    parser.add_argument("--quick", action="store_true", help="settle space battles by a rough stand-in for the engine")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="change a setting, such as upkeep_percent=10 or space.turning_limit=false; may be repeated",
    )


def run(args: argparse.Namespace) -> None:
    plan = new_plan("Balance", args.preset, seed=args.seed, factions=args.factions)
    plan = with_rules(plan, _changed(plan.rules, args.set))
    trial = Trial(plan=plan, seed=args.seed, new_maps=True, style=args.style, quick=args.quick)
    started = reported = time.perf_counter()
    records: list[Record] = []
    for record in play_runs(trial, args.runs, args.workers):
        records.append(record)
        if time.perf_counter() - reported >= _SECONDS_BETWEEN_REPORTS:
            reported = time.perf_counter()
            progress(f"{len(records):,} of {args.runs:,} campaigns played")
    seconds, found = time.perf_counter() - started, tally(trial, records)
    value = {**msgspec.structs.asdict(found), "seed": args.seed, "quick": args.quick, "seconds": seconds}
    caution = "\nA rough stand-in settled the space battles, so check these figures without --quick." * args.quick
    show(args, value, _describe(found, seconds) + caution)


def _changed(rules: CampaignRules, changes: list[str]) -> CampaignRules:
    data = msgspec.to_builtins(rules)
    for change in changes:
        path, equals, value = change.partition("=")
        if not equals:
            raise InputError(f'expected NAME=VALUE, not "{change}"', place="--set")
        _put(data, path, value)
    try:
        return convert(data, CampaignRules)
    except InputError as error:
        raise error.within(place="--set") from error


def _put(table: dict[str, Any], path: str, value: str) -> None:
    name, _, rest = path.partition(".")
    key = next((key for key in table if fold(key) == fold(name)), name)
    if rest and isinstance(table.get(key), dict):
        _put(table[key], rest, value)
    elif isinstance(table.get(key), list | tuple):
        table[key] = [item for item in value.split(",") if item]
    else:
        table[path if rest else key] = value


def _describe(found: Balance, seconds: float) -> str:
    rows = [(f"{name} won", found.wins[name], found.runs) for name in found.wins]
    rows += [("Shared or no victory", found.draws, found.runs)] if found.draws else []
    rows += [(f"The {found.style} style won", found.style_wins, found.runs)] if found.style_wins is not None else []
    if found.early_leaders:
        rows.append((f"The leader after turn {found.early_turn} won", found.early_leader_wins, found.early_leaders))
    width = max(len(label) for label, *_ in rows)
    return "\n".join(
        [
            f"Campaigns played: {found.runs:,}, in {seconds:.1f} s. They lasted {found.turns_a_campaign:.1f} turns.",
            *(f"  {label:<{width}}  {_share(count, runs)}" for label, count, runs in rows),
            f"The lead changed {found.lead_changes_a_campaign:.1f} times a campaign.",
            *filter(None, msgspec.structs.astuple(verdicts(found))),
        ]
    )


def _share(count: int, runs: int) -> str:
    chance = Chance.of(count, runs)
    return f"{count:>4} of {runs:<4} {chance.estimate:4.0%}  (95% interval {chance.low:.0%} to {chance.high:.0%})"
