"""Typed documents as compressed JSON, for binary columns."""

import zlib
from typing import TypeVar

import msgspec

T = TypeVar("T")
_FASTEST = 1


def pack(document: object) -> bytes:
    return zlib.compress(msgspec.json.encode(document, order="deterministic"), _FASTEST)


def unpack(packed: bytes | memoryview, kind: type[T]) -> T:
    return msgspec.json.decode(zlib.decompress(packed), type=kind)
