"""The site's settings, with one secret for every campaign, so that the walk is the same game each time."""

import secrets

from config.settings import *  # noqa: F403

secrets.token_hex = lambda size=32: "7e" * size
