#!/usr/bin/env python
"""Django's management commands."""

import os
import sys

from django.core.management import execute_from_command_line

from campaign.cli.main import BAD_INPUT
from tabletop.errors import InputError

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        execute_from_command_line(sys.argv)
    except InputError as error:
        print(f"manage.py: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
