"""Ids made from names."""

import re
import unicodedata

_ACCENTS = re.compile("(?<![\u0400-\u052f])[\u0300-\u036f]+|[\ufe00-\ufe0f]")
_NO_WORD = re.compile(r"[\W_]")


def slug(name: str) -> str:
    """An id for something public, made from its name.

    >>> slug("Echo Base (Hôth)")
    'echo-base-hoth'

    Only Latin and Greek letters lose their accents: in other scripts, a mark makes another letter.
    """
    unaccented = _ACCENTS.sub("", unicodedata.normalize("NFKD", name))
    letters = unicodedata.normalize("NFC", unaccented.casefold())
    return "-".join(_NO_WORD.sub(_unless_a_mark, letters).split())


def _unless_a_mark(found: re.Match[str]) -> str:
    return found[0] if unicodedata.category(found[0]) in ("Mn", "Mc") else " "
