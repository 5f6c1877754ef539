"""`highground restore`: put a backup back, while the site runs."""

import argparse
from pathlib import Path

from campaign.cli.commands.output import show
from campaign.cli.database import start_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a file made by `highground backup`")


def run(args: argparse.Namespace) -> None:
    start_django()
    from campaign.cli.restoring import restore  # models can be imported only once Django has started

    done = restore(args.file)
    made_at, replaced = done.manifest.made_at, done.replaced
    lines = [f"Restored the site as it was on {made_at:%Y-%m-%d at %H:%M} UTC.", "Running campaigns have new dice."]
    if not done.kept_sign_ins:
        lines.append("Everyone must sign in again. Tokens, links, invitations and webhooks must be made anew.")
    if done.accounts_lost:
        lines.append(f"Accounts made since then are gone: {done.accounts_lost}. Their owners must join again.")
    if replaced:
        lines.append(f"What it held until now is in {replaced}")
    show(args, {"made_at": made_at, "replaced": replaced and str(replaced)}, "\n".join(lines))
