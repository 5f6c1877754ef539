"""Backups that can be made and put back while the site runs.

A backup is a zip file with a manifest and one consistent copy of the database, made by the database's own means.
"""

import os
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from django.conf import settings
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from campaign.cli import postgres
from campaign.services import disk
from tabletop.errors import InputError

VERSION = 1
_MANIFEST = "manifest.json"
_DATABASE = "database"
_NEWER = "was made by a newer High Ground; upgrade first"


class DamagedError(InputError):
    """The site's own database is."""


class _Header(msgspec.Struct, frozen=True):
    version: int


class Manifest(_Header, frozen=True):
    database: str
    made_at: datetime
    migrations: list[str]


def automatic_path(reason: str) -> Path:
    """A new name in the home's `backups` folder."""
    folder: Path = settings.HOME / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{reason}-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"


def holds_data() -> bool:
    return bool(MigrationRecorder(connection).applied_migrations())


def back_up(path: Path) -> Manifest:
    """Write a backup, and check it. The file appears whole and sound, or not at all."""
    if path.exists():
        raise InputError("already exists; choose a new name", file=str(path))
    applied = sorted(name for app, name in MigrationRecorder(connection).applied_migrations() if app == "campaign")
    manifest = Manifest(VERSION, connection.vendor, timezone.now(), applied)
    try:
        with TemporaryDirectory(dir=path.parent) as scratch:
            copy, draft = Path(scratch, _DATABASE), Path(scratch, "draft.zip")
            _dump(copy)
            _zip(manifest, copy, draft)
            draft.replace(path)
    except (OSError, sqlite3.OperationalError, zipfile.BadZipFile) as error:
        raise InputError(f"cannot be written ({disk.cause(error)})", file=str(path)) from error
    return manifest


def unpack(path: Path, folder: Path) -> tuple[Manifest, Path]:
    """Check a backup, and put its copy of the database in `folder`."""
    try:
        with zipfile.ZipFile(path) as archive:
            if msgspec.json.decode(archive.read(_MANIFEST), type=_Header).version > VERSION:
                raise InputError(_NEWER, file=str(path))
            manifest = msgspec.json.decode(archive.read(_MANIFEST), type=Manifest)
            _require_usable(manifest, path)
            copy = Path(archive.extract(_DATABASE, folder))
        if manifest.database == "sqlite" and not _is_sound(copy, "quick_check"):
            raise InputError("holds a damaged database", file=str(path))
    except (OSError, sqlite3.OperationalError) as error:
        if disk.was_full(error):
            raise InputError(f"{disk.FULL}, and nothing was changed", file=str(folder.parent)) from error
        raise InputError(f"cannot be read ({disk.cause(error)})", file=str(path)) from error
    except (zipfile.BadZipFile, zlib.error, KeyError, msgspec.DecodeError) as error:
        if path.name.endswith(".json.gz"):
            raise InputError("is one campaign's export, not a backup; import it on the site", file=str(path)) from error
        raise InputError("is not a High Ground backup, or is damaged", file=str(path)) from error
    return manifest, copy


def replace_database(copy: Path) -> Path | None:
    """Load what `unpack` gave, in one transaction. What the database held is kept first, at the path returned."""
    try:
        replaced = _keep_what_is_there()
        if connection.vendor == "sqlite":
            connection.close()
            _copy_sqlite(copy, connection.settings_dict["NAME"])
        else:
            postgres.load(copy)
    except (OSError, sqlite3.OperationalError, OperationalError) as error:
        raise InputError(f"cannot replace the database ({disk.cause(error)}), and nothing was changed") from error
    return replaced


def _keep_what_is_there() -> Path | None:
    kept = automatic_path("before-restore")
    live, damaged = Path(connection.settings_dict["NAME"]), kept.with_suffix(".damaged")
    try:
        if not holds_data():
            return None
        back_up(kept)
    except DamagedError:
        _copy_sqlite(live, damaged)  # and not moved, for a site that is running has it open
        return damaged
    except DatabaseError as error:
        if isinstance(error, OperationalError) or connection.vendor != "sqlite":
            raise
        return _set_aside(live, damaged)
    return kept


def _set_aside(damaged: Path, kept: Path) -> Path:
    """Move an SQLite file that cannot be read out of the way, with its journal."""
    connection.close()
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{damaged}{suffix}")).exists():
            shutil.move(part, f"{kept}{suffix}")
    return kept


def _require_usable(manifest: Manifest, path: Path) -> None:
    known = {name for app, name in MigrationLoader(None).disk_migrations if app == "campaign"}
    if not known.issuperset(manifest.migrations):
        raise InputError(_NEWER, file=str(path))
    if manifest.database != connection.vendor:
        raise InputError(
            f"holds a {manifest.database} database and this site uses {connection.vendor}; "
            "to move between them, export and import each campaign",
            file=str(path),
        )


def _is_sound(database: Path, check: str) -> bool:
    try:
        with closing(sqlite3.connect(database)) as opened:
            opened.execute("SELECT 1 FROM django_migrations")
            return bool(opened.execute(f"PRAGMA {check}").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if disk.was_full(error):
            raise
        return False


def _dump(copy: Path) -> None:
    """pg_dump reads every row, and so finds damage. SQLite copies its pages unread."""
    if connection.vendor != "sqlite":
        postgres.dump(copy)
        return
    live = connection.settings_dict["NAME"]
    _copy_sqlite(live, copy)
    if not _is_sound(copy, "integrity_check"):
        raise DamagedError("is damaged, so no backup was made; restore an earlier one", file=str(live))


def _zip(manifest: Manifest, copy: Path, draft: Path) -> None:
    draft.touch(mode=0o600)
    with draft.open("wb") as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_MANIFEST, msgspec.json.encode(manifest))
            archive.write(copy, _DATABASE)
        file.flush()
        os.fsync(file.fileno())
    with zipfile.ZipFile(draft) as archive:
        if archive.testzip():
            raise zipfile.BadZipFile("it did not read back as it was written")


def _copy_sqlite(source: Path | str, target: Path | str) -> None:
    with closing(sqlite3.connect(source, timeout=60)) as origin, closing(sqlite3.connect(target, timeout=60)) as copy:
        origin.backup(copy)
