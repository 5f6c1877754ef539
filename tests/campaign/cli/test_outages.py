import errno
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaign.cli.main import main
from campaign.models.users import User
from campaign.services import disk
from campaign.web.middleware import outages


def test_the_health_check_fails_while_the_disk_is_nearly_full(db, client, monkeypatch):
    assert client.get("/healthz").text == "ok\n"
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    reply = client.get("/healthz")
    assert (reply.status_code, reply.text) == (503, "the disk is full\n")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite can be told that it has no more room")
def test_a_save_that_finds_no_room_says_so_and_fails_the_health_check(transactional_db, monkeypatch):
    monkeypatch.setattr(outages, "_full_until", 0.0)
    client = Client(raise_request_exception=False)
    client.force_login(User.objects.create(username="player"), backend="django.contrib.auth.backends.ModelBackend")

    def save_too_much(user):
        User.objects.create(username="large", password="x" * 50_000_000)

    monkeypatch.setattr(User, "get_session_auth_hash", save_too_much)
    connection.cursor().execute("PRAGMA max_page_count = 1")
    try:
        reply = client.get(reverse("accounts:profile"), headers={"Accept": "text/html"})
    finally:
        connection.close()
    assert reply.status_code == 503 and "disk is full, so that was not saved" in reply.text
    assert client.get("/healthz").status_code == 503


def test_any_command_that_finds_no_room_says_so_in_one_line(monkeypatch, capsys):
    def no_room():
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("campaign.cli.commands.restore.start_django", no_room)
    assert (main(["restore", "site.zip"]), capsys.readouterr().err) == (2, "highground restore: the disk is full\n")
