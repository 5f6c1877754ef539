"""The file that a command reads, in whichever encoding."""

import argparse
import sys

from spacebattle.scenarios import find_battle, load_battle_or_scenario, names_a_file
from spacebattle.setup import BattleSetup
from tabletop.documents import MAX_FILE_BYTES, read_bytes
from tabletop.text import read_text


def add_file(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("file", metavar="FILE", help=what)
    parser.add_argument("--encoding", help="of a file that is not Unicode, such as cp1250; by default cp1252")


def read_file(args: argparse.Namespace) -> bytes:
    """As UTF-8. An encoding that had to be assumed is named on standard error."""
    raw = read_bytes(args.file)
    if len(raw) > MAX_FILE_BYTES:
        return raw  # to be refused for its size
    reading = read_text(raw, args.file, args.encoding)
    if not (args.encoding or reading.is_certain):
        advice = "If names look wrong, give --encoding, such as cp1250 or mac-roman."
        print(f"{args.file} is not marked as Unicode, and was read as {reading.encoding}. {advice}", file=sys.stderr)
    return reading.text.encode()


def read_battle(args: argparse.Namespace) -> BattleSetup:
    if names_a_file(args.file):
        return load_battle_or_scenario(read_file(args), args.file, edition=args.rules)
    return find_battle(args.file, edition=args.rules)
