import errno
import gzip
import json
import os
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from django.core.management.commands.migrate import Command as DjangoMigrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaign.cli import backups, database, postgres
from campaign.cli.restoring import restore
from campaign.models.users import User
from tabletop.errors import InputError
from tests.sites import ROOT, direct, site_environment

sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="about SQLite's file")
postgres_only = pytest.mark.skipif(connection.vendor != "postgresql", reason="about PostgreSQL's programs")


def highground(*words):
    command = [sys.executable, "-m", "campaign.cli", *map(str, words), "--json"]
    finished = subprocess.run(command, cwd=ROOT, env=site_environment(), capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)


def usernames():
    connection.close()
    return sorted(User.objects.values_list("username", flat=True))


def test_backup_and_restore_work_while_the_site_runs(live_site, tmp_path):
    User.objects.create(username="before")
    highground("backup", tmp_path / "site.zip")
    User.objects.create(username="after")

    restored = highground("restore", tmp_path / "site.zip")
    assert usernames() == ["before"]
    assert direct.open(f"{live_site.url}/healthz").status == 200

    assert restore(Path(restored["replaced"])).accounts_lost == 0
    assert usernames() == ["after", "before"]
    assert restore(tmp_path / "site.zip").accounts_lost == 1


@pytest.mark.parametrize(
    ("migrate", "backups_made"),
    [
        (database.migrate, 1),
        (lambda: call_command("migrate", skip_checks=True), 1),
        (lambda: call_command("migrate", "--no-backup", skip_checks=True), 0),
        (lambda: call_command("migrate", "--plan", skip_checks=True), 0),
    ],
    ids=["on starting", "by manage.py", "unless declined", "not for a plan"],
)
def test_a_backup_is_made_before_migrating(transactional_db, settings, monkeypatch, migrate, backups_made):
    def made():
        return set(settings.HOME.glob("backups/before-upgrade-*.zip"))

    earlier, when_migrating = made(), []
    monkeypatch.setattr(DjangoMigrate, "handle", lambda *_, **__: when_migrating.extend(made() - earlier))
    migrate()
    assert made() == earlier

    monkeypatch.setattr(database.MigrationExecutor, "migration_plan", lambda *_: ["a new migration"])
    migrate()
    assert len(when_migrating) == backups_made


def test_a_database_that_a_later_release_migrated_is_left_alone(db):
    MigrationRecorder(connection).record_applied("campaign", "9999_future")
    with pytest.raises(InputError, match="newer High Ground"):
        database.migrate()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"migrations": ["9999_future"]}, "newer High Ground"),
        ({"version": 2, "made_at": {"stardate": 1}}, "newer High Ground"),
        ({"database": "oracle"}, "export and import each campaign"),
        ({"version": "one"}, "not a High Ground backup"),
    ],
)
def test_a_backup_that_cannot_be_used_changes_nothing(db, tmp_path, change, cause):
    User.objects.create(username="kept")
    manifest = {"version": 1, "database": connection.vendor, "made_at": "2030-01-01T00:00:00Z", "migrations": []}
    with zipfile.ZipFile(tmp_path / "odd.zip", "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest | change))
        archive.writestr("database", "")
    with pytest.raises(InputError, match=cause):
        restore(tmp_path / "odd.zip")
    assert User.objects.get().username == "kept"


def test_a_backup_overwrites_nothing(db, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        backups.back_up(tmp_path / "notes.txt")
    with pytest.raises(InputError, match="not a High Ground backup"):
        restore(tmp_path / "notes.txt")


def test_an_export_given_to_restore_is_pointed_to_import(db, tmp_path):
    (tmp_path / "club-turn-3.json.gz").write_bytes(gzip.compress(b"{}"))
    with pytest.raises(InputError, match="import it on the site"):
        restore(tmp_path / "club-turn-3.json.gz")


@sqlite_only
def test_a_damaged_database_gives_no_backup_and_is_kept_when_restored_over(transactional_db, tmp_path):
    User.objects.create(username="before")
    backups.back_up(tmp_path / "sound.zip")
    connection.close()
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as live:
        live.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = live.execute("SELECT rootpage FROM sqlite_master WHERE name = 'campaign_user'").fetchone()
        (size,) = live.execute("PRAGMA page_size").fetchone()
    with Path(connection.settings_dict["NAME"]).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    try:
        with pytest.raises(InputError, match="is damaged, so no backup was made"):
            backups.back_up(tmp_path / "damaged.zip")
        assert list(tmp_path.iterdir()) == [tmp_path / "sound.zip"]
    finally:
        done = restore(tmp_path / "sound.zip")
    assert usernames() == ["before"]
    assert b"\xff" * size in done.replaced.read_bytes()


def test_a_full_disk_is_named_and_nothing_is_changed(transactional_db, tmp_path, monkeypatch, client):
    backups.back_up(tmp_path / "site.zip")
    User.objects.create(username="kept")

    def no_room(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    for step in ("write", "extract"):
        monkeypatch.setattr(zipfile.ZipFile, step, no_room)
        with pytest.raises(InputError, match="the disk is full"):
            backups.back_up(tmp_path / "another.zip")
        with pytest.raises(InputError, match="the disk is full"):
            restore(tmp_path / "site.zip")
    assert (usernames(), list(tmp_path.iterdir())) == (["kept"], [tmp_path / "site.zip"])
    assert client.get("/healthz").status_code == 200


@postgres_only
def test_a_newer_pg_dumps_settings_are_left_out_and_the_addresss_options_are_used(
    transactional_db, tmp_path, monkeypatch
):
    database = connection.settings_dict
    monkeypatch.setitem(database, "OPTIONS", {"host": database["HOST"], "port": database["PORT"]})
    monkeypatch.setitem(database, "HOST", "")
    monkeypatch.setitem(database, "PORT", "")
    User.objects.create(username="before")
    copy = tmp_path / "database"
    postgres.dump(copy)
    copy.write_bytes(b"SET a_setting_of_the_future = 0;\n" + copy.read_bytes())
    User.objects.create(username="after")
    postgres.load(copy)
    assert usernames() == ["before"]
