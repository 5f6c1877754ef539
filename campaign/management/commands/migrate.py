"""Django's `migrate`, which here backs the database up first and leaves a newer release's alone."""

from typing import Any

from django.core.management.base import CommandParser
from django.core.management.commands import migrate

from campaign.cli import backups
from campaign.cli.commands.output import progress
from campaign.cli.database import is_up_to_date, migration_lock


class Command(migrate.Command):
    help = "Backs the database up, then updates its schema."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="Migrate without backing up first.")

    def handle(self, *args: Any, **options: Any) -> None:
        with migration_lock():
            # A named migration may be an earlier one, and going back drops data.
            may_change = not is_up_to_date() or options["migration_name"]
            only_looks = options["plan"] or options["check_unapplied"]
            if may_change and not only_looks and not options["no_backup"] and backups.holds_data():
                path = backups.automatic_path("before-upgrade")
                backups.back_up(path)
                progress(f"Backed up to {path}")
            super().handle(*args, **options)
