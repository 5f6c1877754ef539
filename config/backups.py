"""Backups that can be made and put back while the site runs.

A backup is a zip file with a manifest and one consistent copy of the database, made by the database's own means.
"""

import os
import shutil
import sqlite3
import subprocess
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

from spacebattle.errors import InputError

VERSION = 1
_MANIFEST = "manifest.json"
_DATABASE = "database"
_NEWER = "was made by a newer High Ground; upgrade first"


class _Header(msgspec.Struct, frozen=True):
    version: int


class Manifest(_Header, frozen=True):
    database: str
    made_at: datetime
    migrations: list[str]


def automatic_path(occasion: str) -> Path:
    """A new name in the home's `backups` folder."""
    folder: Path = settings.HOME / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"


def holds_data() -> bool:
    return bool(MigrationRecorder(connection).applied_migrations())


def back_up(path: Path) -> Manifest:
    """Write a backup. The file appears whole or not at all."""
    if path.exists():
        raise InputError("already exists; choose a new name", file=str(path))
    applied = sorted(name for app, name in MigrationRecorder(connection).applied_migrations() if app == "campaign")
    manifest = Manifest(VERSION, connection.vendor, timezone.now(), applied)
    try:
        with TemporaryDirectory(dir=path.parent) as scratch:
            copy, draft = Path(scratch, _DATABASE), Path(scratch, "draft.zip")
            _dump(copy)
            draft.touch(mode=0o600)
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr(_MANIFEST, msgspec.json.encode(manifest))
                archive.write(copy, _DATABASE)
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot be written ({error.strerror})", file=str(path)) from error
    return manifest


def restore(path: Path) -> tuple[Manifest, Path | None]:
    """Replace the database in one transaction. What it held is backed up first, to the path returned."""
    with TemporaryDirectory(dir=settings.HOME) as scratch:
        manifest, copy = _unpack(path, Path(scratch))
        replaced = _keep_what_is_there()
        _load(copy)
    return manifest, replaced


def _keep_what_is_there() -> Path | None:
    kept = automatic_path("before-restore")
    try:
        if not holds_data():
            return None
    except OperationalError as error:
        raise InputError(f"cannot open the database: {' '.join(str(error).split())}") from error
    except DatabaseError:
        return _set_aside(Path(connection.settings_dict["NAME"]), kept.with_suffix(".damaged"))
    back_up(kept)
    return kept


def _set_aside(damaged: Path, kept: Path) -> Path:
    """Move an SQLite file that cannot be read out of the way, with its journal."""
    connection.close()
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{damaged}{suffix}")).exists():
            shutil.move(part, f"{kept}{suffix}")
    return kept


def _unpack(path: Path, folder: Path) -> tuple[Manifest, Path]:
    try:
        with zipfile.ZipFile(path) as archive:
            if msgspec.json.decode(archive.read(_MANIFEST), type=_Header).version > VERSION:
                raise InputError(_NEWER, file=str(path))
            manifest = msgspec.json.decode(archive.read(_MANIFEST), type=Manifest)
            copy = Path(archive.extract(_DATABASE, folder))
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", file=str(path)) from error
    except (zipfile.BadZipFile, zlib.error, KeyError, msgspec.DecodeError) as error:
        raise InputError("is not a High Ground backup, or is damaged", file=str(path)) from error
    known = {name for app, name in MigrationLoader(None).disk_migrations if app == "campaign"}
    if not known.issuperset(manifest.migrations):
        raise InputError(_NEWER, file=str(path))
    if manifest.database != connection.vendor:
        raise InputError(
            f"holds a {manifest.database} database and this site uses {connection.vendor}; "
            "to move between them, export and import each campaign",
            file=str(path),
        )
    if manifest.database == "sqlite" and not _is_sound(copy):
        raise InputError("holds a damaged database", file=str(path))
    return manifest, copy


def _is_sound(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database)) as opened:
            opened.execute("SELECT 1 FROM django_migrations")
            return bool(opened.execute("PRAGMA quick_check").fetchone() == ("ok",))
    except sqlite3.DatabaseError:
        return False


def _dump(copy: Path) -> None:
    if connection.vendor == "sqlite":
        _copy_sqlite(connection.settings_dict["NAME"], copy)
    else:
        _run_postgres_tool("pg_dump", "--no-owner", "--no-privileges", f"--file={copy}")


def _load(copy: Path) -> None:
    tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
    connection.close()
    if connection.vendor == "sqlite":
        _copy_sqlite(copy, connection.settings_dict["NAME"])
    else:
        drop = [f"--command=DROP TABLE {tables} CASCADE"] if tables else []
        _run_postgres_tool("psql", "-X", "--single-transaction", "--set=ON_ERROR_STOP=1", *drop, f"--file={copy}")


def _copy_sqlite(source: Path | str, target: Path | str) -> None:
    with closing(sqlite3.connect(source, timeout=60)) as origin, closing(sqlite3.connect(target, timeout=60)) as copy:
        origin.backup(copy)


def _run_postgres_tool(name: str, *arguments: str) -> None:
    tool = shutil.which(name)
    if tool is None:
        raise InputError(f"backups of PostgreSQL need {name}; install the PostgreSQL client programs")
    database = connection.settings_dict
    address = {
        "PGDATABASE": database["NAME"],
        "PGUSER": database["USER"],
        "PGPASSWORD": database["PASSWORD"],
        "PGHOST": database["HOST"],
        "PGPORT": database["PORT"],
        "PGSSLMODE": database["OPTIONS"].get("sslmode"),
    }
    environment = os.environ | {variable: str(value) for variable, value in address.items() if value}
    finished = subprocess.run([tool, "--no-password", *arguments], env=environment, capture_output=True, text=True)
    if finished.returncode:
        raise InputError(f"{name} failed, and nothing was changed: {finished.stderr.strip()}")
