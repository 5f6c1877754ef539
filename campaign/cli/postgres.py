"""Copying a PostgreSQL database out and in, with its own client programs."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from django.db import connection

from tabletop.errors import InputError

_SETTING = re.compile(rb"SET (\w+) = ")


def dump(copy: Path) -> None:
    role = connection.settings_dict["OPTIONS"].get("assume_role")
    _run("pg_dump", "--no-owner", "--no-privileges", f"--file={copy}", *([f"--role={role}"] if role else []))


def load(copy: Path) -> None:
    """Replace every table, in one transaction."""
    script, quote = copy.with_suffix(".sql"), connection.ops.quote_name
    _fit_to_server(copy, script)
    role = connection.settings_dict["OPTIONS"].get("assume_role")
    tables = ", ".join(map(quote, connection.introspection.table_names()))
    first = [f"--command=SET ROLE {quote(role)}"] if role else []
    first += [f"--command=DROP TABLE {tables} CASCADE"] if tables else []
    connection.close()
    _run("psql", "-X", "--single-transaction", "--set=ON_ERROR_STOP=1", *first, f"--file={script}")


def _fit_to_server(copy: Path, script: Path) -> None:
    """pg_dump writes for an empty database of its own version, with settings that an older server refuses."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT lower(name) FROM pg_settings")
        known = {name.encode() for (name,) in cursor.fetchall()}
    with copy.open("rb") as source, script.open("wb") as fitted:
        for line in source:
            if (setting := _SETTING.match(line)) and setting[1].lower() not in known:
                continue
            fitted.write(re.sub(rb"^CREATE SCHEMA ", b"CREATE SCHEMA IF NOT EXISTS ", line))
            if line.startswith(b"COPY "):
                break  # what follows holds people's text, which may look like anything
        shutil.copyfileobj(source, fitted)


def _run(name: str, *arguments: str) -> None:
    from psycopg import conninfo, pq  # it needs libpq, which a site on SQLite may lack

    tool = shutil.which(name)
    if tool is None:
        raise InputError(f"backups of PostgreSQL need {name}; install the PostgreSQL client programs")
    keywords = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    address = {key: value for key, value in connection.get_connection_params().items() if key in keywords}
    # Every user of the machine can read a program's arguments.
    environment = os.environ | ({"PGPASSWORD": str(address.pop("password"))} if "password" in address else {})
    command = [tool, "--no-password", f"--dbname={conninfo.make_conninfo(**address)}", *arguments]
    finished = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")
    if finished.returncode:
        raise InputError(f"{name} failed, and nothing was changed: {finished.stderr.strip()}")
