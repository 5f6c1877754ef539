"""The one error for input that a person can correct."""

from collections.abc import Iterable
from difflib import get_close_matches

_NAMES_WORTH_LISTING = 20
_NEAR_ENOUGH = 0.65
_SHORTEST_PART = 3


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


def _is_part(part: str, whole: str) -> bool:
    return len(part) >= _SHORTEST_PART and (whole.startswith(part) or whole.endswith(part))


def unknown_name(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not a known `what`, and offer the right name that it nearly is, if there is one."""
    by_folded = {option.casefold(): option for option in sorted(known)}
    refusal = f'unknown {what} "{name}"'
    given = name.casefold()
    overlapping = [option for option in by_folded if _is_part(given, option) or _is_part(option, given)]
    nearest = get_close_matches(given, by_folded, n=1, cutoff=_NEAR_ENOUGH)
    if nearest := nearest or get_close_matches(given, overlapping, n=1, cutoff=0):
        return f'{refusal}; did you mean "{by_folded[nearest[0]]}"?'
    if 0 < len(by_folded) <= _NAMES_WORTH_LISTING:
        return f"{refusal}; use one of: {', '.join(by_folded.values())}"
    return refusal
