"""Typed documents as they are stored and exported: JSON under a version, compressed for binary columns.

A release that changes the shape of a stored document raises `VERSION`, and upgrades the older shapes here.
"""

import zlib
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec

from spacebattle.errors import InputError

VERSION = 1

T = TypeVar("T")
_FASTEST = 1


class NewerVersionError(InputError):
    def __init__(self, found: int, known: int) -> None:
        super().__init__(
            f"it was saved by a newer High Ground (version {found}, where this one reads up to {known}); upgrade first"
        )


class _Header(msgspec.Struct, frozen=True):
    version: int


class _Stored(_Header, Generic[T], frozen=True):
    document: T


def pack(document: object) -> bytes:
    return zlib.compress(_encode(document), _FASTEST)


def unpack(packed: bytes | memoryview, kind: type[T]) -> T:
    document: T = _decode(zlib.decompress(packed), kind)
    return document


def wrap(document: object) -> Any:
    """What `pack` would compress, as plain values for a JSON column."""
    return msgspec.to_builtins(_Stored(VERSION, document))


def unwrap(wrapped: object, kind: Any) -> Any:
    return _decode(msgspec.json.encode(wrapped), kind)


def as_json(packed: bytes | memoryview) -> bytes:
    return zlib.decompress(packed)


def from_json(text: bytes) -> bytes:
    """The reverse of `as_json`. Only the version is checked."""
    _refuse_newer(text)
    return zlib.compress(text, _FASTEST)


def _encode(document: object) -> bytes:
    return msgspec.json.encode(_Stored(VERSION, document), order="deterministic")


def _decode(text: bytes, kind: Any) -> Any:
    try:
        stored = _decoder(kind).decode(text)
    except msgspec.ValidationError:
        _refuse_newer(text)
        raise
    if stored.version > VERSION:
        raise NewerVersionError(stored.version, VERSION)
    known = _own_version(kind)
    if known is not None and stored.document.version > known:
        raise NewerVersionError(stored.document.version, known)
    return stored.document


def _refuse_newer(text: bytes) -> None:
    if (found := msgspec.json.decode(text, type=_Header).version) > VERSION:
        raise NewerVersionError(found, VERSION)


@cache
def _decoder(kind: Any) -> "msgspec.json.Decoder[_Stored[Any]]":
    return msgspec.json.Decoder(_Stored[kind])


@cache
def _own_version(kind: Any) -> int | None:
    """Documents that also travel alone, such as a world or a result, carry a version of their own."""
    fields = msgspec.structs.fields(kind) if isinstance(kind, type(msgspec.Struct)) else ()
    return next((field.default for field in fields if field.name == "version" and not field.required), None)
