"""Telling a full disk from other failures."""

import errno
import shutil
from pathlib import Path

FULL = "the disk is full"

_LEAST_FREE = 5 * 1024 * 1024
_SQLITE_FULL = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")  # the second when there is no room even to open the journal
_POSTGRES_FULL = "53100"


def is_nearly_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < _LEAST_FREE


def was_full(error: BaseException | None) -> bool:
    """Whether this error, or one that led to it, was for lack of room."""
    return error is not None and (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorname", None) in _SQLITE_FULL
        or getattr(error, "sqlstate", None) == _POSTGRES_FULL
        or was_full(error.__cause__ or error.__context__)
    )


def cause(error: Exception) -> str:
    """A few words for a message."""
    return FULL if was_full(error) else getattr(error, "strerror", None) or " ".join(str(error).split())
