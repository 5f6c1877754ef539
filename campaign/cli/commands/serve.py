"""`highground serve`: the site, with no demo."""

import argparse

from campaign.cli import launcher
from campaign.cli.commands.output import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your whole network (default: 127.0.0.1)")
    launcher.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    def announce(url: str) -> None:
        started, text = {"url": url}, f"High Ground is at {url}/ (Ctrl-C stops it)"
        if path := _first_hosts_link(args.host):
            started["host_link"] = url + path
            text += (
                "\nThe site has no host yet. To become one, with a new account or one that you have, open this link."
                f"\nA host invites referees, resets passwords and can let anyone sign up.\n\n  {url}{path}\n"
            )
        show(args, started, text)

    launcher.launch(args.host, args.port, args.workers, announce)


def _first_hosts_link(served_on: str) -> str | None:
    """A site that only this computer can reach needs no host, for sign-up there is open."""
    # Models can be imported only once Django has started.
    from campaign.services.accounts.admission import invite_host
    from campaign.services.accounts.hosts import has_host
    from campaign.services.addresses import is_loopback, is_private_site

    return None if (is_loopback(served_on) and is_private_site()) or has_host() else invite_host()
