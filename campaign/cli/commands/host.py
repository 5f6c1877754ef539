"""`highground host`: a way in for whoever runs the server."""

import argparse

from django.conf import settings

from campaign.cli import backups
from campaign.cli.commands.output import show
from campaign.cli.database import is_up_to_date, open_database
from tabletop.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--reset", metavar="NAME", help="print a link that sets this account's password instead")


def run(args: argparse.Namespace) -> None:
    open_database()
    if not backups.holds_data() or not is_up_to_date():
        cause = "holds no site of this release; start it with `serve`, or check HIGHGROUND_HOME and DATABASE_URL"
        raise InputError(cause, file=str(settings.HOME))
    # Models can be imported only once Django has started.
    from campaign.models.users import User
    from campaign.services.accounts.admission import invite_host
    from campaign.services.accounts.password_resets import issue_hosts_reset_link

    if args.reset is None:
        purpose, path = "become a host of the site", invite_host()
    elif user := User.named(args.reset):
        purpose, path = f"set a new password for {user.username}", issue_hosts_reset_link(None, user)
    else:
        raise InputError(f'no account is called "{args.reset}"', place="--reset")
    link = settings.SITE_URL + path
    show(args, {"link": link}, f"Open this link to {purpose}. It works once, within 2 days.\n\n  {link}")
