"""Refusals as pages word them."""

from django.utils.text import capfirst

from tabletop.errors import InputError


def sentence(error: InputError, *, placed: bool = True) -> str:
    """A file's name keeps its letter case. Without `placed`, as beside the field at fault, only the cause is given."""
    text = str(error) if placed else error.cause
    opening = text if placed and error.file else capfirst(text)
    return opening if text.endswith((".", "?")) else f"{opening}."
