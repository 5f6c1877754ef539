"""Turning a file's bytes into text, and what a name may hold."""

import re
import unicodedata
from dataclasses import dataclass
from math import inf

from charset_normalizer import from_bytes

from tabletop.errors import InputError

__all__ = ["Reading", "decode_text", "is_printable", "read_text"]

_CERTAIN = ["utf_32", "utf_16", "utf_8"]
_BY_PREFERENCE = [*_CERTAIN, "cp1252"]
_UNMARKED = ["utf_16_le", "utf_16_be"]
_NOT_TEXT = "this is not a text file: it holds a NUL character"
_PARTS_OF_WORDS = re.compile("[\u200c-\u200f\U0001f000-\U0001faff\U000e0020-\U000e007f]")
"""Joiners, direction marks, emoji newer than Python's tables, and the tags that spell a flag."""


@dataclass(frozen=True)
class Reading:
    """The text has `\\n` line ends, and accents in composed form."""

    text: str
    encoding: str

    @property
    def is_certain(self) -> bool:
        """Nothing in a file that is not Unicode says which code page it is in, so its reader must be told."""
        return self.encoding in _CERTAIN


def read_text(raw: bytes, file: str = "", encoding: str | None = None) -> Reading:
    """With no `encoding`, a file is Unicode or else in Windows' western code page."""
    text, encoding = _decoded(raw, file, encoding) if encoding else _detected(raw, file)
    if "\0" in text:
        raise InputError(_NOT_TEXT, file=file)
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return Reading(unicodedata.normalize("NFC", text), encoding)


def decode_text(raw: bytes, file: str = "", encoding: str | None = None) -> str:
    return read_text(raw, file, encoding).text


def is_printable(text: str) -> bool:
    """As `str.isprintable`, but for the unseen characters that Persian, Indic scripts and emoji are spelt with."""
    return _PARTS_OF_WORDS.sub("", text).isprintable()


def _detected(raw: bytes, file: str) -> tuple[str, str]:
    # The library scores a short UTF-8 file that has a few symbols as a mess, so its scores settle only a tie.
    matches = from_bytes(raw, cp_isolation=_BY_PREFERENCE + _UNMARKED, threshold=inf, preemptive_behaviour=False)
    readings = [(raw.decode(encoding), encoding) for match in matches for encoding in match.could_be_from_charset]
    # Nearly any bytes can be read as UTF-16 with no mark, as a run of Chinese characters.
    readings = [(text, encoding) for text, encoding in readings if encoding not in _UNMARKED or text[:1].isascii()]
    if not readings and b"\0" in raw:
        raise InputError(_NOT_TEXT, file=file)
    if not readings:
        raise InputError("the text is not Unicode; save it as UTF-8, or name its encoding", file=file)
    rank = {encoding: place for place, encoding in enumerate(_BY_PREFERENCE)}
    return min(readings, key=lambda reading: ("\0" in reading[0], rank.get(reading[1], inf)))


def _decoded(raw: bytes, file: str, encoding: str) -> tuple[str, str]:
    try:
        text = raw.decode(encoding)
        text.encode()  # a few codecs can make half a character
    except UnicodeError as error:
        raise InputError(f"the text is not in the encoding {encoding}", file=file) from error
    except (LookupError, ValueError) as error:
        raise InputError(f'unknown encoding "{encoding}"; try one such as cp1250 or mac-roman') from error
    return text, encoding
