"""Refusals that are about timing, where the input itself may be fine."""

from spacebattle.errors import InputError


class StaleError(InputError):
    """The campaign moved on after the page was drawn. The API answers 409."""
