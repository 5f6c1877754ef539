"""Bringing the database up to date."""

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from config.commands.output import progress
from spacebattle.errors import InputError


def migrate() -> None:
    with FileLock(settings.HOME / "migrate.lock"):
        try:
            executor = MigrationExecutor(connection)
        except OperationalError as error:
            raise InputError(f"cannot open the database: {error}") from error
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        progress("Preparing the database.")
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
