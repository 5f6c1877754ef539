"""`highground backup`: copy the site's data to a file, while it runs."""

import argparse
from pathlib import Path

from django.conf import settings

from campaign.cli import backups
from campaign.cli.commands.output import show
from campaign.cli.database import open_database
from tabletop.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="default: a new file in the data folder's backups/")


def run(args: argparse.Namespace) -> None:
    open_database()
    if not backups.holds_data():
        raise InputError("holds no site to back up; check HIGHGROUND_HOME and DATABASE_URL", file=str(settings.HOME))
    path = args.file or backups.automatic_path("backup")
    manifest = backups.back_up(path)
    show(args, {"file": str(path), "made_at": manifest.made_at}, f"Backed up to {path}")
