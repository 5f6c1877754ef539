"""`highground losses`: X18 and X19 for one ship."""

import argparse
import secrets

from campaign.cli.commands.files import add_file, read_file
from campaign.cli.commands.output import show
from groundbridge.files.loss_files import LossFile, loss_report, parse_dice
from tabletop.dice import Dice
from tabletop.documents import load_document
from tabletop.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser, "the ship, its damage and its load, as TOML or JSON")
    parser.add_argument("--dice", default="", metavar="6,1,4", help="dice that you rolled; they are used first")
    parser.add_argument("--seed", type=int, metavar="N", help="seeds the other dice (default: new dice each time)")


def run(args: argparse.Namespace) -> None:
    try:
        faces = parse_dice(args.dice)
    except InputError as error:
        raise error.within(place="--dice") from None
    ship = load_document(read_file(args), LossFile, args.file)
    try:
        report = loss_report(ship, Dice(secrets.token_hex() if args.seed is None else args.seed, faces))
    except InputError as error:
        raise error.within(file=args.file) from None
    show(args, report, "\n".join([*report.working, "", *report.summary]))
