"""Keep an export and a backup in today's formats: `python -m tests.formats.keep`.

Run it once for each release. Every file that it has written must load for ever, so never replace a released one.
"""

import tomllib
from pathlib import Path

from config import backups
from config.database import scratch_site

FOLDER = Path(__file__).parent


def main():
    # Models can be imported only once Django has started.
    from campaign.services import demo, exports, simulation
    from campaign.services.access import access_to

    release = tomllib.loads((FOLDER.parent.parent / "pyproject.toml").read_text())["project"]["version"]
    campaign = demo.demo_campaign()
    referee = demo.demo_seats(campaign)["Referee"]
    simulation.play_turn(campaign, referee)
    (FOLDER / f"campaign-{release}.json.gz").write_bytes(exports.export_campaign(access_to(referee, campaign.slug)))
    backup = FOLDER / f"site-{release}.zip"
    backup.unlink(missing_ok=True)
    backups.back_up(backup)


if __name__ == "__main__":
    with scratch_site():
        main()
