"""`highground restore`: put a backup back, while the site runs."""

import argparse
from pathlib import Path

from config import backups
from config.commands.output import show
from config.database import migrate, start_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a file made by `highground backup`")


def run(args: argparse.Namespace) -> None:
    start_django()
    manifest, replaced = backups.restore(args.file)
    migrate()
    text = f"Restored the site as it was on {manifest.made_at:%Y-%m-%d at %H:%M} UTC."
    if replaced:
        text += f"\nWhat it held until now is in {replaced}"
    show(args, {"made_at": manifest.made_at, "replaced": replaced and str(replaced)}, text)
