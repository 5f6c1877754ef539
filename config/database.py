"""Opening the database and bringing it up to date."""

import os

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from config import backups
from config.commands.output import progress
from spacebattle.errors import InputError


def start_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise InputError(f"cannot open the database: {error}", file=str(connection.settings_dict["NAME"])) from error


def migrate() -> None:
    """Apply any new migrations, after backing up what is there."""
    with FileLock(settings.HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if backups.holds_data():
            path = backups.automatic_path("before-upgrade")
            backups.back_up(path)
            progress(f"Backed up to {path}")
        progress("Preparing the database.")
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
