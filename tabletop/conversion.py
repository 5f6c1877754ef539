"""Turning hand-written data into typed values, with errors that name the place and the nearest right word.

msgspec does the conversion. This module first walks the data beside its type, to forgive what is only spelling
(letter case, `-` for `_`, a number in quotes) and to word what it cannot forgive.
"""

import math
import re
import unicodedata
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from tabletop.errors import InputError, unknown_name
from tabletop.text import is_printable

T = TypeVar("T")

_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_NUMBER = re.compile(r"[+-]?\d{1,18}([.,]\d+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_LARGEST_NUMBER = 10**18


def convert(data: object, target: type[T], *, file: str = "") -> T:
    """Build a `target` from plain data, or raise `InputError`."""
    try:
        return msgspec.convert(_tidy(data, _type_info(target)), target)  # type: ignore[arg-type]
    except InputError as error:
        raise error.within(file=file) from error
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        place = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path.strip("`.")).replace(".", ", ")
        raise InputError(cause.replace("`", ""), file=file, place=place) from error


def fold(word: str) -> str:
    """A key or keyword with its letter case, separators and style of apostrophe taken out of account."""
    return re.sub(r"[\s_\u2010-\u2014-]+", "", unicodedata.normalize("NFKC", word)).replace("\u2019", "'").casefold()


@cache
def _type_info(target: type) -> inspect.Type:
    return inspect.type_info(target)


def _tidy(value: Any, expected: inspect.Type) -> Any:
    match expected:
        case inspect.Metadata():
            return _tidy(value, expected.type)
        case inspect.UnionType():
            return _tidy_union(value, expected)
        case inspect.StructType() if not expected.array_like:
            return _tidy_struct(value, expected)
        case inspect.CollectionType():
            return _tidy_list(value, expected)
        case inspect.DictType() if isinstance(value, dict):
            return {key: _tidy_at(str(key), item, expected.value_type) for key, item in value.items()}
        case inspect.LiteralType():
            return _tidy_choice(value, expected.values)
        case inspect.IntType() | inspect.FloatType():
            return _tidy_number(value, expected)
        case inspect.BoolType():
            return _tidy_truth(value)
        case inspect.StrType():
            return _tidy_text(value, expected)
    return value


def _tidy_at(place: str, value: Any, expected: inspect.Type) -> Any:
    try:
        return _tidy(value, expected)
    except InputError as error:
        if isinstance(value, list) and re.match(r"\d", error.place):
            raise InputError(error.cause, place=f"{place} {error.place}") from error
        raise error.within(place=place) from error


def _tidy_union(value: Any, expected: inspect.UnionType) -> Any:
    options = [option for option in expected.types if not isinstance(option, inspect.NoneType)]
    if value is None and expected.includes_none:
        return None
    if len(options) == 1:
        return _tidy(value, options[0])
    tagged = {option.tag: option for option in options if isinstance(option, inspect.StructType) and option.tag}
    if tagged and isinstance(value, dict):
        tag_field = str(next(iter(tagged.values())).tag_field)
        given = next((item for key, item in value.items() if fold(key) == fold(tag_field)), None)
        if given is None:
            raise InputError(f'"{tag_field}" is missing')
        return _tidy_struct(value, tagged[_tidy_at(tag_field, given, inspect.LiteralType(tuple(tagged)))])
    return value


def _tidy_struct(value: Any, expected: inspect.StructType) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"expected a table of keys and values, not {_shown(value)}")
    types = {field.encode_name: field.type for field in expected.fields}
    if expected.tag_field:
        types[expected.tag_field] = inspect.LiteralType((expected.tag,))
    keys = {fold(key): key for key in types}
    tidied: dict[str, Any] = {}
    for given, item in value.items():
        key = keys.get(fold(str(given)))
        if key is None:
            if expected.forbid_unknown_fields:
                raise InputError(unknown_name("key", str(given), types))
        elif key in tidied:
            raise InputError(f'"{key}" is given twice')
        else:
            tidied[key] = _tidy_at(key, item, types[key])
    for field in expected.fields:
        if field.required and field.encode_name not in tidied:
            raise InputError(f'"{field.encode_name}" is missing')
    return tidied


def _tidy_list(value: Any, expected: inspect.CollectionType) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise InputError(f"expected a list, not {_shown(value)}")
    if expected.max_length is not None and len(value) > expected.max_length:
        raise InputError(f"may have at most {expected.max_length} entries, not {len(value)}")
    return [_tidy_at(f"{number}{_name_of(item)}", item, expected.item_type) for number, item in enumerate(value, 1)]


def _name_of(item: object) -> str:
    name = item.get("name") if isinstance(item, dict) else None
    return f" ({name[:60]})" if isinstance(name, str) and name.strip() and is_printable(name) else ""


def _tidy_choice(value: Any, choices: tuple[Any, ...]) -> Any:
    for choice in choices:
        if fold(str(choice)) == fold(str(value)):
            return choice
    raise InputError(unknown_name("value", str(value)[:60], map(str, choices)))


def _tidy_number(value: Any, expected: inspect.IntType | inspect.FloatType) -> Any:
    if isinstance(value, str) and _NUMBER.fullmatch(value.strip()):
        if _THOUSANDS.fullmatch(value.strip()):
            raise InputError(f'"{value}" could be thousands or a fraction; write the number without quotes')
        value = float(value.replace(",", ".")) if re.search("[.,]", value) else int(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InputError(f"expected a number, not {_shown(value)}")
    if abs(value) > _LARGEST_NUMBER or math.isnan(value):
        raise InputError("the number is out of range")
    if isinstance(expected, inspect.IntType):
        if value != int(value):
            raise InputError(f"expected a whole number, not {value}")
        value = int(value)
    if expected.ge is not None and value < expected.ge:
        raise InputError(f"must be at least {expected.ge}, not {value}")
    if expected.le is not None and value > expected.le:
        raise InputError(f"must be at most {expected.le}, not {value}")
    return value


def _tidy_truth(value: Any) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and fold(value) in _TRUTH:
        return _TRUTH[fold(value)]
    raise InputError(f"expected true or false, not {_shown(value)}")


def _tidy_text(value: Any, expected: inspect.StrType) -> str:
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    if not isinstance(value, str):
        raise InputError(f"expected text, not {_shown(value)}")
    if re.search("[\0\ud800-\udfff]", value):
        raise InputError("the text holds a character that cannot be stored")
    text = value.strip()
    if expected.min_length and not text:
        raise InputError("must not be empty")
    if expected.max_length is not None and len(text) > expected.max_length:
        raise InputError(f"may have at most {expected.max_length} characters, not {len(text)}")
    return text


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, str):
        return f'"{value[:60]}"'
    return "nothing" if value is None else str(value).lower()


def folded_keys(data: object) -> dict[str, Any]:
    """A table by its folded keys. Anything else is an empty one."""
    return {fold(key): value for key, value in data.items()} if isinstance(data, dict) else {}
