import os
import re
import subprocess
import sys

from campaign.services.accounts.tokens import issue_token
from campaign.services.play import turns
from tests.sites import ROOT


def test_the_manuals_script_plays_a_turn_on_the_real_site(live_site, cast):
    script = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "reference/api.md").read_text(encoding="utf-8"), re.S)[
        1
    ]
    for user in (cast.ally, cast.enemy):
        turns.set_ready(cast.access(user), turn=1)
    token = issue_token(cast.player, "script")[1]
    environment = {**os.environ, "HIGHGROUND_URL": live_site.url, "HIGHGROUND_TOKEN": token, "no_proxy": "127.0.0.1"}

    played = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, timeout=90)

    assert played.returncode == 0, played.stderr
    assert (cast.refresh().turn, cast.fleet("Spear").system) == (2, "border")
    assert re.search(r"Fleets: .*Spear.*Border", played.stdout)
