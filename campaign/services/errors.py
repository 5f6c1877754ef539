"""Refusals that are about timing or consent, where the input itself may be fine."""

from tabletop.errors import InputError


class StaleError(InputError):
    """The campaign moved on after the page was drawn. The API answers 409."""


class LastTurnError(InputError):
    """A change of rules would end the campaign as this turn closes, and the referee has not said that they mean it."""
