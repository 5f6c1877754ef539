"""Keep an export and a backup in today's formats: `python -m tests.formats.keep`.

Run it once for each release. Every file that it has written must load for ever, so never replace a released one.
"""

import tomllib
from pathlib import Path

from config import backups
from config.database import scratch_site

FOLDER = Path(__file__).parent


def main():
    from tests.formats import contents  # models can be imported only once Django has started

    release = tomllib.loads((FOLDER.parent.parent / "pyproject.toml").read_text())["project"]["version"]
    (FOLDER / f"campaign-{release}.json.gz").write_bytes(contents.fill_site())
    backup = FOLDER / f"site-{release}.zip"
    backup.unlink(missing_ok=True)
    backups.back_up(backup)


if __name__ == "__main__":
    with scratch_site():
        main()
