"""A whole restore. The site is closed from before its database is replaced until the new one is safe to use."""

from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from django.conf import settings
from django.db import DatabaseError

from campaign.cli import backups
from campaign.cli.database import migrate
from campaign.services import disk
from campaign.services.restoring import Standing, is_under_way, make_safe, standing
from tabletop.errors import InputError


class Restored(msgspec.Struct, frozen=True):
    manifest: backups.Manifest
    replaced: Path | None
    """Where what the database held is kept."""
    kept_sign_ins: bool
    accounts_lost: int
    """Those made since the backup."""


def restore(path: Path) -> Restored:
    note: Path = settings.RESTORE_NOTE
    was_cut_short = is_under_way()
    with TemporaryDirectory(dir=settings.HOME) as scratch:
        manifest, copy = backups.unpack(path, Path(scratch))
        try:
            before = _close_site(note)
            replaced = backups.replace_database(copy)
        except (InputError, OSError):
            if not was_cut_short:
                note.unlink(missing_ok=True)
            raise
    try:
        migrate(back_up=False)
        when = f"{manifest.made_at:%Y-%m-%d at %H:%M} UTC"
        make_safe(before, f"The site was restored from a backup made on {when}, and all that came later is undone.")
        lost = len(before.accounts.keys() - standing().accounts.keys())
    except (DatabaseError, OSError) as error:
        raise InputError(
            f"stopped half-way ({disk.cause(error)}); the site is closed until you run it again"
        ) from error
    note.unlink()
    return Restored(manifest, replaced, kept_sign_ins=bool(before.accounts), accounts_lost=lost)


def _close_site(note: Path) -> Standing:
    """The note keeps what stood, since a second try would find only the backup in the database."""
    note.touch(mode=0o600)
    try:
        return msgspec.json.decode(note.read_bytes(), type=Standing)
    except msgspec.DecodeError:
        before = _standing_if_readable()
    note.write_bytes(msgspec.json.encode(before))
    return before


def _standing_if_readable() -> Standing:
    try:
        return standing()
    except DatabaseError:
        return Standing()
