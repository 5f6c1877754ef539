"""The real settings, but a silent mail server is waited on for longer than any test runs."""

from config.settings import *  # noqa: F403

EMAIL_TIMEOUT = 3600
