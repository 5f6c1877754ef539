"""`highground demo`: the site on this computer, with a demo campaign and a sign-in link for each seat."""

import argparse
from functools import partial

from django.conf import settings

from campaign.cli import launcher
from campaign.cli.commands.output import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    launcher.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    launcher.launch("127.0.0.1", args.port, args.workers, partial(_announce, args))


def _announce(args: argparse.Namespace, url: str) -> None:
    # Models can be imported only once Django has started.
    from campaign.services.accounts.sign_in_links import issue_sign_in_link
    from campaign.services.setup.demo import demo_campaign, demo_seats

    campaign = demo_campaign()
    links = {name: url + issue_sign_in_link(user, campaign) for name, user in demo_seats(campaign).items()}
    width = max(map(len, links), default=0)
    lines = [
        f"High Ground is at {url}/ and keeps its data in {settings.HOME}",
        f'Open a link to sign in to "{campaign.name}" (turn {campaign.turn}):',
        "",
        *(f"  {name:<{width}}  {link}" for name, link in links.items()),
        "",
        "Start as the referee and resolve the turn. A private window holds a second seat. Ctrl-C stops the site.",
    ]
    seats = [{"name": name, "link": link} for name, link in links.items()]
    show(args, {"url": url, "campaign": campaign.slug, "seats": seats}, "\n".join(lines))
