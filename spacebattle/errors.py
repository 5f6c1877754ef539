"""The one error for input that a person can correct."""

from collections.abc import Iterable
from difflib import get_close_matches

_NAMES_WORTH_LISTING = 12


class InputError(ValueError):
    """Bad input, with its cause and, where known, the file and the place in it."""

    def __init__(self, cause: str, *, file: str = "", place: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.place = place

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.place, self.cause) if part)

    def within(self, *, file: str = "", place: str = "") -> "InputError":
        """The same error, located in a file or inside a wider place."""
        places = ", ".join(part for part in (place, self.place) if part)
        return InputError(self.cause, file=self.file or file, place=places)


def unknown_name(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not a known `what`, and offer the nearest right name."""
    by_folded = {option.casefold(): option for option in sorted(known)}
    refusal = f'unknown {what} "{name}"'
    if nearest := get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.5):
        return f'{refusal}; did you mean "{by_folded[nearest[0]]}"?'
    if 0 < len(by_folded) <= _NAMES_WORTH_LISTING:
        return f"{refusal}; use one of: {', '.join(by_folded.values())}"
    return refusal
