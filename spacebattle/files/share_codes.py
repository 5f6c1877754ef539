"""The builder's share codes: a ship's JSON, packed by lz-string in its URI-safe alphabet.

The ports of lz-string on PyPI set no limit on what a code may unpack to, which grows as the square of its length.
"""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from tabletop.documents import MAX_FILE_BYTES, parse_text
from tabletop.errors import InputError

_BITS = {letter: f"{value:06b}" for value, letter in enumerate(f"{ascii_uppercase}{ascii_lowercase}{digits}+-")}
# Every packed JSON object starts with N4. Some programs turn a link's plus signs into spaces.
_CODE = re.compile(r"(?P<link>https?://\S*?[?&]\w+=)?(?P<code>N4[A-Za-z0-9+% -]+)(?(link)([&#]\S*)?)")
_BITS_A_LETTER = 6
_NARROW_LETTER, _WIDE_LETTER, _END = 0, 1, 2
_DAMAGED = "the share code is cut short or damaged; copy it again, whole and on one line"
_NOT_ALONE = "something follows the share code; give each code a line of its own"


def holds_share_codes(text: str) -> bool:
    return bool(_CODE.match(text.lstrip()))


def read_share_codes(text: str) -> list[object]:
    """The ships of a text that has one code, or one link with a code, on each line."""
    ships, room = [], MAX_FILE_BYTES
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                unpacked = _unpack(line.strip(), room)
                ships.append(parse_text(unpacked))
            except InputError as error:
                raise InputError(error.cause, place=f"line {number}") from error
            room -= len(unpacked)
    return ships


def _unpack(line: str, room: int) -> str:
    found = _CODE.match(line)
    if not found:
        raise InputError(_DAMAGED)
    pieces = []
    try:
        for piece in _pieces("".join(_BITS[letter] for letter in unquote(found["code"]).replace(" ", "+"))):
            room -= len(piece)
            if room < 0:
                raise InputError(f"the share codes unpack to more than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
            pieces.append(piece)
        if found.end() < len(line):
            raise InputError(_NOT_ALONE)
        # The pieces are JavaScript's UTF-16 units, so a rare letter is a pair of them.
        return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16")
    except (LookupError, UnicodeError) as error:
        raise InputError(_DAMAGED) from error


def _pieces(bits: str) -> Iterator[str]:
    """LZW: each number is a new letter, the end, or a phrase seen before, and is as wide as the largest it could be."""
    position = 0

    def take(width: int) -> int:
        nonlocal position
        position += width
        if position > len(bits):
            raise InputError(_DAMAGED)
        return int(bits[position - width : position][::-1], 2)

    phrases, previous = ["", "", ""], ""
    while (number := take(len(phrases).bit_length())) != _END:
        if number in (_NARROW_LETTER, _WIDE_LETTER):
            piece = chr(take(8 if number == _NARROW_LETTER else 16))
            phrases.append(piece)
        else:
            piece = previous + previous[0] if number == len(phrases) else phrases[number]
        if previous:
            phrases.append(previous + piece[0])
        previous = piece
        yield piece
    if len(bits) - position > _BITS_A_LETTER:
        # A damaged code can seem to end early, but not after a whole JSON object.
        raise InputError(_NOT_ALONE if previous.endswith("}") else _DAMAGED)
