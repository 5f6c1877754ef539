"""What commands print: a result on standard output, and progress on standard error."""

import argparse
import json
import sys

import msgspec


def show(args: argparse.Namespace, value: object, text: str) -> None:
    """Print `value` as JSON if `--json` was given, else `text`."""
    print(json.dumps(msgspec.to_builtins(value)) if args.json else text, flush=True)


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
