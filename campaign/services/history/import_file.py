"""Opening an export, as far as its tables of unread rows."""

import gzip
import re
import zlib
from io import BytesIO
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from campaign.services.history import export_tables
from campaign.services.history.export_tables import FORMAT, VERSION
from campaign.services.uploads import LARGEST_EXPORT
from tabletop.errors import InputError, unknown_name
from tabletop.text import decode_text
from tabletop.versions import NewerVersionError

Tables = dict[str, list[msgspec.Raw]]

_MOST_COMPRESSION = 100
"""A real export unpacks to ten times its size at most."""
_GZIP = b"\x1f\x8b"
_ZIP = b"PK\x03\x04"
_NO_EXPORT = "this is not a High Ground campaign export"


class _Export(Struct, frozen=True):
    format: str
    version: Annotated[int, Meta(ge=1)]
    tables: Tables


def read_tables(raw: bytes) -> Tables:
    limit, is_packed = _largest_unpacked(raw), raw.startswith(_GZIP)
    if is_packed:
        try:
            raw = gzip.GzipFile(fileobj=BytesIO(raw)).read(limit + 1)
        except (OSError, EOFError, zlib.error):
            raise InputError("the file is damaged or was not downloaded in full") from None
    if len(raw) > limit:
        raise InputError(f"the file unpacks to more than {limit // 1_000_000} MB, the limit for a file of its size")
    if raw.startswith(_ZIP):
        raise InputError(f"{_NO_EXPORT}, but a workbook or a zip archive")
    text = raw if is_packed else decode_text(raw).encode()  # An editor may have saved it.
    if FORMAT.encode() not in text:
        raise InputError(f"{_NO_EXPORT}; a referee makes one under History")
    parts = _parts(text)
    version = msgspec.json.decode(parts.get("version", b"1"))
    if isinstance(version, int) and version > VERSION:
        raise NewerVersionError(version, VERSION)
    if unknown := parts.keys() - _Export.__struct_fields__:
        raise InputError(unknown_name("key", min(unknown), _Export.__struct_fields__))
    export = msgspec.json.decode(text, type=_Export)
    if export.format != FORMAT:
        raise InputError(_NO_EXPORT)
    return export.tables


def _parts(text: bytes) -> dict[str, msgspec.Raw]:
    try:
        return msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    except msgspec.DecodeError as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        line = text.count(b"\n", 0, int(byte[1])) + 1 if byte else 0
        raise InputError(f"the file is damaged: {error}", place=f"line {line}" if line else "") from None


def _largest_unpacked(packed: bytes) -> int:
    """So that a small file cannot fill the server's memory before it is refused."""
    return min(export_tables.LARGEST_UNPACKED, max(LARGEST_EXPORT, len(packed) * _MOST_COMPRESSION))
