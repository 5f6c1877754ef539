"""Make `.venv` on first use, or when the dependencies change, and then run the site or its tests in it.

Usage: bootstrap.py run [ARGS] | test [PYTEST ARGS] | lint-tools
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(*extras: str) -> None:
    """Install the project with its extras, unless this very checkout and these pins are installed already."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(pins + bytes(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{part}" for part in ("site", *extras)]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing High Ground into .venv; this happens once and takes a minute.", file=sys.stderr)
    if not PYTHON.exists() or not any(VENV.glob("installed-*")):
        try:
            venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, SystemExit):
            sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt"]
    project = f".[{','.join(extras)}]" if extras else "."
    # Standard output is kept for the command's own result.
    if subprocess.run([*pip, "-e", project], cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("The installation failed; pip's message is above.")
    for stamp in stamps:
        stamp.write_text(wanted)


def become(*words: str) -> None:
    """Hand this process over to Python in `.venv`, so that Ctrl-C and the exit code are the command's own."""
    command = [str(PYTHON), *words]
    if os.name != "nt":
        os.execv(command[0], command)
    child = subprocess.Popen(command)
    while True:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:
            continue  # the console sent it to the child too, which is now shutting down


def main(task: str, *words: str) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("High Ground needs Python 3.11 or later. Set PYTHON to name one.")
    install(*{"run": [], "test": ["test"], "lint-tools": ["test", "lint"]}[task])
    if task == "run":
        become("-P", "-m", "campaign.cli", *words)
    elif task == "test":
        os.chdir(ROOT)
        become("-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *words)


if __name__ == "__main__":
    main(*sys.argv[1:])
