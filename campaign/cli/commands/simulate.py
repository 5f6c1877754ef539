"""`highground simulate`: a whole campaign between bots, run by the site's own services on a throwaway database."""

import argparse

from campaign.cli.commands.output import progress, show
from campaign.cli.database import scratch_site
from campaign.cli.stopping import stop_like_ctrl_c
from tabletop.errors import InputError

MOST_TURNS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--factions", type=int, default=2, help="default: 2")
    parser.add_argument("--systems", type=int, default=12, help="default: 12")
    parser.add_argument("--turns", type=int, default=12, help="the turn limit (default: 12)")
    parser.add_argument("--seed", type=int, default=1, help="one seed gives one campaign (default: 1)")


def run(args: argparse.Namespace) -> None:
    if not 1 <= args.turns <= MOST_TURNS:
        raise InputError(f"must be from 1 to {MOST_TURNS}", place="--turns")
    stop_like_ctrl_c()
    with scratch_site():
        from campaign.services.resolution.simulation import (
            simulate,
        )  # models can be imported only once Django has started

        played = simulate(
            factions=args.factions,
            systems=args.systems,
            turn_limit=args.turns,
            seed=args.seed,
            on_turn=lambda turn: progress(f"Turn {turn} reconciled."),
        )
    lines = [
        f"{played.turns} turns in {played.seconds:.1f} s, won by {' and '.join(played.winners) or 'nobody'}.",
        f"{played.space_battles} space battles and {played.ground_battles} ground battles.",
        f"{played.zones_captured} zones captured from rivals, and {played.zones_claimed} free ones claimed.",
        f"Digest of the last world: {played.digest}",
    ]
    show(args, played, "\n".join(lines))
