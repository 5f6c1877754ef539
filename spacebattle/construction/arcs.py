"""The arcs of each edition, and how a design spells them."""

import re

from tabletop.errors import InputError

FOUR_ARCS = ("F", "S", "A", "P")
SIX_ARCS = ("F", "FS", "AS", "A", "AP", "FP")


def parse_arcs(text: str, compass: tuple[str, ...]) -> tuple[str, ...]:
    """The arcs that `text` names, clockwise from the first of their run: "FSP" gives P, F, S.

    Four arcs are letters run together. Six are words, parted by spaces or commas.
    """
    words = re.findall(r"[^\s,+/-]" if compass == FOUR_ARCS else r"[^\s,+/-]+", text.upper())
    for word in words:
        if word not in compass:
            raise InputError(f'unknown arc "{word}" in "{text}"; use {", ".join(compass)}')
        if words.count(word) > 1:
            raise InputError(f'arc {word} is named twice in "{text}"')
    first = next(iter(_run_starts(tuple(words), compass)), 0)
    return tuple(arc for arc in compass[first:] + compass[:first] if arc in words)


def spell_arcs(arcs: tuple[str, ...], compass: tuple[str, ...]) -> str:
    return ("" if compass == FOUR_ARCS else " ").join(arcs)


def arc_run(first: str, count: int, compass: tuple[str, ...]) -> tuple[str, ...]:
    """`count` arcs clockwise from `first`."""
    start = compass.index(first)
    return tuple(compass[(start + step) % len(compass)] for step in range(count))


def are_adjacent(arcs: tuple[str, ...], compass: tuple[str, ...]) -> bool:
    return len(_run_starts(arcs, compass)) <= 1


def _run_starts(arcs: tuple[str, ...], compass: tuple[str, ...]) -> list[int]:
    return [index for index, arc in enumerate(compass) if arc in arcs and compass[index - 1] not in arcs]
