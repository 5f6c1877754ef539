"""Bringing a stored document up to date.

A change is declared once, for the Struct that it alters, and so upgrades every document that holds one at any depth.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct, inspect
from msgspec.structs import fields

from tabletop.errors import InputError

Stored = dict[str, Any]


class NewerVersionError(InputError):
    def __init__(self, found: int, known: int) -> None:
        super().__init__(
            f"it was saved by a newer High Ground (version {found}, where this one reads up to {known}); upgrade first"
        )


@dataclass(frozen=True, eq=False)
class Change:
    """How one Struct, as stored before `version`, becomes what that version stores."""

    version: int
    owner: type[Struct]
    names: tuple[str, ...]
    """The stored field or value that changed, then its new name if it has one."""
    apply: Callable[[Stored], object]
    """Alters the Struct's JSON in place. The Structs inside it are upgraded afterwards."""
    alters: bool = True
    """False if decoding gives the same value without it."""


def added(version: int, owner: type[Struct], field: str, before: object) -> Change:
    """A new field, or a new default for one. `before` is the JSON value that means "as it used to be"."""
    default = {one.encode_name: one.default for one in fields(owner)}.get(field, NODEFAULT)
    return Change(version, owner, (field,), lambda stored: stored.setdefault(field, before), alters=default != before)


def removed(version: int, owner: type[Struct], field: str) -> Change:
    return Change(version, owner, (field,), lambda stored: stored.pop(field, None))


def renamed(version: int, owner: type[Struct], old: str, new: str) -> Change:
    def rename(stored: Stored) -> None:
        if old in stored:
            stored[new] = stored.pop(old)

    return Change(version, owner, (old, new), rename)


def reworded(version: int, owner: type[Struct], field: str, old: str, new: str) -> Change:
    """One of a field's values, such as a phase, has a new name."""

    def reword(stored: Stored) -> None:
        if stored.get(field) == old:
            stored[field] = new

    return Change(version, owner, (f"{field}={old}", f"{field}={new}"), reword)


@cache
def chain(kind: Any, changes: tuple[Change, ...], since: int = 0) -> tuple[Change, ...]:
    """Those of `changes` that a document of this type needs if it was stored at version `since`, oldest first."""
    later = sorted((change for change in changes if change.version > since), key=lambda change: change.version)
    return tuple(change for change in later if _holds(_shape(kind), (change,)))


def upgrade(document: Any, kind: Any, changes: tuple[Change, ...]) -> None:
    """Apply a `chain` to a document's JSON, in place. What has the wrong shape is left for decoding to refuse."""
    if changes:
        _upgrader(kind, changes)(document)


def structs_in(shape: inspect.Type) -> dict[type[Struct], inspect.StructType]:
    """Every Struct that a value of this shape may hold, its own included."""
    found: dict[type[Struct], inspect.StructType] = {}
    waiting = [shape]
    while waiting:
        part = waiting.pop()
        if isinstance(part, inspect.StructType):
            if part.cls in found:
                continue
            found[part.cls] = part
        waiting += _parts(part)
    return found


@cache
def _shape(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


def _parts(shape: inspect.Type) -> Iterator[inspect.Type]:
    match shape:
        case inspect.Metadata():
            yield shape.type
        case inspect.UnionType():
            yield from shape.types
        case inspect.TupleType():
            yield from shape.item_types
        case inspect.CollectionType():
            yield shape.item_type
        case inspect.DictType():
            yield shape.value_type
        case inspect.StructType() | inspect.NamedTupleType() | inspect.DataclassType() | inspect.TypedDictType():
            yield from (field.type for field in shape.fields)


def _holds(shape: inspect.Type, changes: tuple[Change, ...]) -> bool:
    owners = tuple(change.owner for change in changes)
    return any(issubclass(struct, owners) for struct in structs_in(shape))


@cache
def _upgrader(kind: Any, changes: tuple[Change, ...]) -> Callable[[Any], None]:
    root = _shape(kind)
    structs = structs_in(root)
    own = {struct: [change for change in changes if issubclass(struct, change.owner)] for struct in structs}
    leading = {
        struct: [field for field in shape.fields if _holds(field.type, changes)] for struct, shape in structs.items()
    }

    def visit(value: Any, shape: inspect.Type) -> None:
        match shape, value:
            case inspect.StructType(), dict():
                if shape.tag_field is None or value.get(shape.tag_field, shape.tag) == shape.tag:
                    for change in own[shape.cls]:
                        change.apply(value)
                    for field in leading[shape.cls]:
                        visit(value.get(field.encode_name), field.type)
            case inspect.Metadata() | inspect.UnionType(), dict() | list():
                for member in _parts(shape):
                    visit(value, member)
            case inspect.TupleType() | inspect.NamedTupleType(), list():
                for item, part in zip(value, _parts(shape), strict=False):
                    visit(item, part)
            case inspect.CollectionType(), list():
                for item in value:
                    visit(item, shape.item_type)
            case inspect.DictType(), dict():
                for item in value.values():
                    visit(item, shape.value_type)

    return lambda document: visit(document, root)
