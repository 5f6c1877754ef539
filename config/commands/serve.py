"""`highground serve`: the site, with no demo."""

import argparse

from config import launcher
from config.commands.output import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your whole network (default: 127.0.0.1)")
    launcher.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    def announce(url: str) -> None:
        show(args, {"url": url}, f"High Ground is at {url}/ (Ctrl-C stops it)")

    launcher.launch(args.host, args.port, args.workers, announce)
