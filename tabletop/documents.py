"""Reading TOML and JSON files as people really save them."""

import json
import re
import tomllib
from pathlib import Path
from typing import TypeVar

from tabletop.conversion import convert
from tabletop.errors import InputError
from tabletop.text import decode_text
from tabletop.toml_limits import check_toml_size

__all__ = [
    "MAX_FILE_BYTES",
    "convert",
    "document_text",
    "load_document",
    "parse_document",
    "parse_text",
    "read_bytes",
    "read_document",
]

T = TypeVar("T")

MAX_FILE_BYTES = 5_000_000
MAX_NESTING = 40
_LONGEST_LINE_CHECKED = 5000

_CODE_FENCE = re.compile(r"\A\s*```\w*(?P<inside>\n.*)```\s*\Z", re.DOTALL)
_JSON_START = re.compile(r"\s*(//|/\*|\{|\[\s*(\{|\]|\"[^\"]*\"\s*[,:]))")
_TOML_PLACE = re.compile(r"(?P<cause>.*) \(at (?P<place>[^)]*)\)", re.DOTALL)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_SLIPS = (
    ("[\u201c\u201d\u201e\u2018\u2019]", 'use straight quotes (") in place of curly ones'),
    ("[\u00a0\u202f\u200b]", "retype the line, which holds a no-break or invisible space"),
    (r"[=:]\s*-?\d+,\d", "write a fraction with a point, as in 1.5"),
    (r"(^|\s)(//|/\*)", "take the comment out"),
)
"""What people type or paste that neither format allows, and its cure."""


def read_bytes(path: str | Path) -> bytes:
    """A file's bytes, or an error that says why there are none."""
    try:
        with Path(path).open("rb") as stream:
            return stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError((error.strerror or "it cannot be read").lower(), file=str(path)) from error


def parse_document(raw: bytes, file: str = "") -> object:
    """Plain data from TOML or JSON. The content says which it is, whatever the file is called."""
    try:
        return parse_text(document_text(raw))
    except InputError as error:
        raise error.within(file=file) from error


def document_text(raw: bytes) -> str:
    """A file's text, less any Markdown fence that was pasted with it."""
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"the file is over the limit of {MAX_FILE_BYTES // 1_000_000} MB")
    text = _CODE_FENCE.sub(r"\g<inside>", decode_text(raw))
    if not text.strip():
        raise InputError("the file is empty")
    return text


def parse_text(text: str) -> object:
    try:
        data = _parse_json(text) if _JSON_START.match(text) else _parse_toml(text)
        _check_nesting(data)
    except InputError:
        raise
    except RecursionError as error:
        raise InputError(f"nested more than {MAX_NESTING} deep") from error
    except ValueError as error:
        raise InputError("a number in it is too long") from error
    return data


def load_document(raw: bytes, document_type: type[T], file: str = "") -> T:
    return convert(parse_document(raw, file), document_type, file=file)


def read_document(path: str | Path, document_type: type[T]) -> T:
    return load_document(read_bytes(path), document_type, str(path))


def _parse_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cure = _cure(text, error.lineno)
        if re.search(r",\s*[]}]\Z", text[max(0, error.pos - 200) : error.pos + 1]):
            cure = "; take out the comma after the last item"
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"not valid JSON ({error.msg.lower()}){cure}", place=place) from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise InputError(f'the key "{key}" is given twice in one object')
        table[key] = value
    return table


def _parse_toml(text: str) -> object:
    check_toml_size(text, MAX_NESTING)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = _TOML_PLACE.fullmatch(str(error))
        cause, place = (found["cause"], found["place"]) if found else (str(error), "")
        cure = _cure(text, int(line[1])) if (line := re.match(r"line (\d+)", place)) else ""
        raise InputError(f"not valid TOML ({cause.lower()}){cure}", place=place) from error


def _cure(text: str, line_number: int) -> str:
    """Advice, if the line that could not be read has a usual slip outside its strings."""
    line = _STRING.sub("", text.split("\n")[line_number - 1][:_LONGEST_LINE_CHECKED])
    return next((f"; {cure}" for slip, cure in _SLIPS if re.search(slip, line)), "")


def _check_nesting(data: object, depth: int = 0) -> None:
    if depth > MAX_NESTING:
        raise InputError(f"nested more than {MAX_NESTING} deep")
    if isinstance(data, dict | list):
        for child in data.values() if isinstance(data, dict) else data:
            _check_nesting(child, depth + 1)
