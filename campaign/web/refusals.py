"""Refusals as pages word them."""

from spacebattle.errors import InputError


def sentence(error: InputError) -> str:
    """A file's name keeps its letter case."""
    text = str(error)
    return f"{text if error.file else text[:1].upper() + text[1:]}{'' if text.endswith(('.', '?')) else '.'}"
