"""The least that a type accepts, so that a request gets as far as the check on who sent it."""

from msgspec import inspect

_SCALARS = {
    inspect.BoolType: True,
    inspect.StrType: "red",
    inspect.FloatType: 1.0,
    inspect.UUIDType: "00000000-0000-4000-8000-000000000000",
    inspect.DateTimeType: "2000-01-01T00:00:00Z",
    inspect.DateType: "2000-01-01",
    inspect.DictType: {},
}


def least(python_type, given):
    """The least value of a type, with those of `given` that are fields of it laid over."""
    fields = getattr(python_type, "__struct_encode_fields__", ())
    value = _least(inspect.type_info(python_type))
    return value | {name: given[name] for name in fields if name in given} if fields else value


def _least(kind):
    match kind:
        case inspect.Metadata():
            return _least(kind.type)
        case inspect.UnionType():
            return _least(kind.types[0])
        case inspect.StructType():
            tag = {kind.tag_field: kind.tag} if kind.tag else {}
            return tag | {field.encode_name: _least(field.type) for field in kind.fields if field.required}
        case inspect.IntType():
            return max(1, kind.ge or 0)
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.EnumType():
            return next(iter(kind.cls)).value
        case inspect.TupleType():
            return [_least(item) for item in kind.item_types]
        case inspect.CollectionType():
            return [_least(kind.item_type)] * (kind.min_length or 0)
    return _SCALARS.get(type(kind))
