"""Opening the database and bringing it up to date."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import BaseFileLock, FileLock

from campaign.cli import backups
from campaign.cli.commands.output import progress
from campaign.services import disk
from tabletop.errors import InputError


def start_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()


def open_database() -> None:
    start_django()
    try:
        with migration_lock():  # SQLite does not wait for another process that is making its file
            backups.holds_data()
    except DatabaseError as error:
        cause = f"cannot open the database: {disk.cause(error)}"
        raise InputError(cause, file=str(connection.settings_dict["NAME"])) from error


def migration_lock() -> BaseFileLock:
    return FileLock(settings.HOME / "migrate.lock")


def is_up_to_date() -> bool:
    """Whether every migration is applied. A database that a later release has migrated is refused."""
    executor = MigrationExecutor(connection)
    applied, known = executor.loader.applied_migrations, executor.loader.disk_migrations
    if any(app == "campaign" and (app, name) not in known for app, name in applied):
        raise InputError(
            "belongs to a newer High Ground; upgrade, or restore the backup that was made before that upgrade",
            file=str(connection.settings_dict["NAME"]),
        )
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate(*, back_up: bool = True) -> None:
    """Apply any new migrations, after backing up what is there."""
    if not is_up_to_date():
        progress("Preparing the database.")
        call_command("migrate", verbosity=0, interactive=False, no_backup=not back_up, skip_checks=True)


@contextmanager
def scratch_site() -> Iterator[None]:
    """Start Django on an empty database that is thrown away, whatever site the environment names."""
    with TemporaryDirectory(prefix="highground-") as home:
        for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
            os.environ.pop(name, None)
        os.environ.update(HIGHGROUND_HOME=home, DJANGO_SETTINGS_MODULE="config.settings")
        settings.DELIVERS_JOBS = False
        start_django()
        connection.cursor().execute("PRAGMA synchronous=OFF")
        call_command("migrate", verbosity=0, skip_checks=True)
        try:
            yield
        finally:
            connection.close()
