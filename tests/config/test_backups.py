import json
import subprocess
import sys
import zipfile

import pytest
from django.core.management import call_command
from django.core.management.commands.migrate import Command as DjangoMigrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaign.models.users import User
from config import backups, database
from spacebattle.errors import InputError
from tests.sites import ROOT, direct, site_environment


def highground(*words):
    command = [sys.executable, "-m", "config", *map(str, words), "--json"]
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

    backups.restore(restored["replaced"])
    assert usernames() == ["after", "before"]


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
        backups.restore(tmp_path / "odd.zip")
    assert User.objects.get().username == "kept"


def test_a_backup_overwrites_nothing(db, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        backups.back_up(tmp_path / "notes.txt")
    with pytest.raises(InputError, match="not a High Ground backup"):
        backups.restore(tmp_path / "notes.txt")
