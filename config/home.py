"""The folder that holds a site's data, and the secret key kept in it."""

import os
import secrets
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock
from platformdirs import user_data_path

from tabletop.errors import InputError


def find_home() -> Path:
    """`HIGHGROUND_HOME`, or the user's data folder. It is made if it is missing."""
    chosen = os.environ.get("HIGHGROUND_HOME")
    home = Path(chosen).expanduser().resolve() if chosen else user_data_path("highground", appauthor=False)
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=home).close()
    except OSError as error:
        raise InputError(f"cannot keep data here ({error.strerror}); set HIGHGROUND_HOME", file=str(home)) from error
    return home


def secret_key(home: Path) -> str:
    """The key in the home's file, made on first use. The lock makes processes that start together agree on it."""
    path = home / "secret-key"
    with FileLock(home / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50), encoding="ascii")
        return path.read_text(encoding="ascii").strip()
