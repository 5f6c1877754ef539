"""The shape of every stored document as plain data, and how two such descriptions differ.

A shape is a JSON value. A Struct is `{"struct": name}`, and is described once under that name. Two descriptions are
compared by walking them side by side, so a class can be renamed or moved freely.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pkgutil import iter_modules
from typing import get_args

import msgspec
from msgspec import inspect

import spacebattle.modules
import spacebattle.scenarios
from campaign.models.documents import DOCUMENTS
from spacebattle.editions import rulebook_for
from spacebattle.engine.saving import SavedBattle, parts_under
from spacebattle.engine.state import Progress
from spacebattle.ruleset import EditionName, Ruleset
from tabletop.errors import InputError

_FLOORS = ("gt", "ge", "min_length")
_CEILINGS = ("lt", "le", "max_length")


def rulebooks():
    """Each edition plain, then with each setting, module and scenario in turn."""
    switches = [field for field in msgspec.structs.fields(Ruleset) if isinstance(field.default, bool)]
    variants = {"": ({}, None)}
    variants |= {field.name: ({field.name: not field.default}, None) for field in switches}
    variants |= {name: ({"modules": (name,)}, None) for name in _names_in(spacebattle.modules)}
    variants |= {name: ({}, name) for name in _names_in(spacebattle.scenarios)}
    books = {}
    for edition, (variant, (settings, scenario)) in product(get_args(EditionName), variants.items()):
        with suppress(InputError, AttributeError):  # it is not played under this edition, or has no rules of its own
            books[f"{edition} {variant}".strip()] = rulebook_for(Ruleset(edition=edition, **settings), scenario)
    return books


def _names_in(package):
    return [module.name.replace("_", "-") for module in iter_modules(package.__path__)]


def stored_kinds():
    kinds = {document.name: document.kind for document in DOCUMENTS} | {"saved battle": SavedBattle}
    for name, book in rulebooks().items():
        kinds |= {f"{part} under {name}": kind for part, kind in parts_under(book).items()}
    return kinds


class Description:
    """Today's shapes. `data` is what is kept, and `classes` holds the Struct of each name in it."""

    def __init__(self):
        self.classes, self._structs = {}, {}
        kinds = stored_kinds()
        shapes = dict(zip(kinds, map(self._shape, inspect.multi_type_info(kinds.values())), strict=True))
        phases = {name: [phase.name for phase in book.opening + book.phases] for name, book in rulebooks().items()}
        self.data = {"documents": shapes, "structs": self._structs, "phases": phases}

    def _shape(self, shape):
        match shape:
            case inspect.Metadata():
                return self._shape(shape.type)
            case inspect.StructType() | inspect.NamedTupleType() | inspect.DataclassType():
                return {"struct": self._struct(shape)}
            case inspect.UnionType():
                return {"one of": [self._shape(member) for member in shape.types]}
            case inspect.LiteralType():
                return {"values": sorted(shape.values, key=str)}
            case inspect.EnumType():
                return {"values": sorted((member.value for member in shape.cls), key=str)}
            case inspect.TupleType():
                return {"items": [self._shape(item) for item in shape.item_types]}
            case inspect.CollectionType():
                return {"each": self._shape(shape.item_type)} | _bounds(shape)
            case inspect.DictType():
                return {"items": [self._shape(shape.key_type), self._shape(shape.value_type)], "is": "dict"}
        return {"is": type(shape).__name__.removesuffix("Type").lower()} | _bounds(shape)

    def _struct(self, shape):
        name = f"{shape.cls.__module__}.{shape.cls.__name__}"
        if name not in self.classes:
            self.classes[name] = shape.cls
            is_list = isinstance(shape, inspect.NamedTupleType) or getattr(shape, "array_like", False)
            self._structs[name] = {
                "tag": [shape.tag_field, shape.tag] if getattr(shape, "tag_field", None) else None,
                "order": [field.encode_name for field in shape.fields] if is_list else None,
                "fields": {field.encode_name: self._shape(field.type) | _default(field) for field in shape.fields},
            }
        return name


def _bounds(shape):
    return {
        name: bound for name in (*_FLOORS, *_CEILINGS, "pattern") if (bound := getattr(shape, name, None)) is not None
    }


def _default(field):
    """A Struct that is a default is given by what it changes, since its own defaults are compared in their place."""
    if field.required:
        return {}
    value = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    if value is msgspec.UNSET:
        return {}
    if isinstance(value, msgspec.Struct):
        own = msgspec.structs.fields(value)
        value = {one.name: getattr(value, one.name) for one in own if _differs(one, getattr(value, one.name))}
    return {"default": json.loads(msgspec.json.encode(value, enc_hook=lambda _: None))}


def _differs(field, value):
    return value != (field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory())


@dataclass(frozen=True)
class Difference:
    """Something that stored data cannot be read through. A Change to `owner` that lists `name` accounts for it."""

    owner: type | None
    name: str
    what: str

    def __str__(self):
        return f"{self.owner.__name__ + '.' if self.owner else ''}{self.name} {self.what}"


class Comparison:
    """What today's shapes do not take from the `kept` ones, unless one of `changes` upgrades it.

    A wider type needs no upgrade: a new kind of event, another choice, a higher limit.
    """

    def __init__(self, kept, today, changes, *, views=False):
        self._kept, self._today, self._changes, self._compared = kept, today, changes, set()
        self._found = []
        for name, shape in kept["documents"].items():
            if name == "view" and not views:
                continue
            if name not in today.data["documents"]:
                self._found.append(Difference(None, name, "is no longer read"))
            else:
                self._compare(shape, today.data["documents"][name], None, name)
        for rules, phases in kept["phases"].items():
            gone = set(phases) - set(today.data["phases"].get(rules, ()))
            self._found += [Difference(Progress, f"phase={phase}", "has gone") for phase in gone]

    def unexplained(self):
        return sorted({str(found) for found in self._found if not self._changes_to(found.owner, found.name)})

    def _changes_to(self, owner, name):
        return [one for one in self._changes if owner and issubclass(owner, one.owner) and name in one.names]

    def _compare(self, old, new, owner, name):
        def differs(what, name=name):
            self._found.append(Difference(owner, name, what))

        if "one of" in old or "one of" in new:
            for member in old.get("one of", [old]):
                for value in member.get("values", [None]):
                    one = {"values": [value]} if "values" in member else member
                    matching = [other for other in new.get("one of", [new]) if self._is_like(one, other)]
                    if matching:
                        self._compare(one, matching[0], owner, name)
                    else:
                        differs(f"no longer takes {json.dumps(one)}", name if value is None else f"{name}={value}")
        elif "values" in old and "values" in new:
            for value in set(old["values"]) - set(new["values"]):
                differs("has gone", f"{name}={value}")
        elif not self._is_like(old, new):
            differs("has another type")
        elif "struct" in old:
            self._compare_structs(old["struct"], new["struct"])
        else:
            if _is_narrower(old, new):
                differs("has a tighter limit")
            if "each" in old:
                self._compare(old["each"], new["each"], owner, name)
            for old_item, new_item in zip(old.get("items", ()), new.get("items", ()), strict=False):
                self._compare(old_item, new_item, owner, name)

    def _is_like(self, old, new):
        if "struct" in old and "struct" in new:
            return self._kept["structs"][old["struct"]]["tag"] == self._today.data["structs"][new["struct"]]["tag"]
        if "values" in old:
            takes_any = new.get("is") in {type(value).__name__ for value in old["values"]} and "pattern" not in new
            return takes_any or set(old["values"]) <= set(new.get("values", ()))
        return _outline(old) == _outline(new)

    def _compare_structs(self, old_name, new_name):
        if (old_name, new_name) in self._compared:
            return
        self._compared.add((old_name, new_name))
        old, new, owner = (
            self._kept["structs"][old_name],
            self._today.data["structs"][new_name],
            self._today.classes[new_name],
        )
        if old["order"] != new["order"]:
            self._found.append(Difference(owner, "(order)", "has changed"))
        self._found += [Difference(owner, name, "is new") for name in new["fields"].keys() - old["fields"].keys()]
        for name, before in old["fields"].items():
            if name not in new["fields"]:
                self._found.append(Difference(owner, name, "has gone"))
                name = next((one.names[-1] for one in self._changes_to(owner, name)), name)
            if after := new["fields"].get(name):
                if "default" in before and before["default"] != after.get("default", msgspec.NODEFAULT):
                    self._found.append(Difference(owner, name, "has another default"))
                self._compare(before, after, owner, name)


def _outline(shape):
    return shape.get("is"), "each" in shape, "struct" in shape, len(shape.get("items", ()))


def _is_narrower(old, new):
    return (
        any(name in new and new[name] > old.get(name, float("-inf")) for name in _FLOORS)
        or any(name in new and new[name] < old.get(name, float("inf")) for name in _CEILINGS)
        or new.get("pattern") not in (None, old.get("pattern"))
    )
