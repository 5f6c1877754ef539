"""Every row that belongs to one campaign, out of the database and back in.

A model belongs to a campaign if a chain of foreign keys leads from it to one, unless it says `exported = False`.
Rows refer to each other by their place in the file, so a file can never point at anything else in this database.
Accounts stay behind: a link to one is cleared, and a row that cannot do without one is left out.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from graphlib import TopologicalSorter
from typing import Any

import msgspec
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q

from campaign.models import packing
from campaign.models.campaigns import Campaign
from spacebattle.errors import InputError, unknown_name

Row = dict[str, msgspec.Raw]
Tables = dict[str, list[Row]]
_Model = type[models.Model]
_Field = models.Field[Any, Any]
_Link = models.ForeignKey[Any, Any]
_Places = dict[_Model, dict[object, int]]
_NO_DOCUMENT = {b"null": None, b'""': b""}


def dump_rows(campaign: Campaign) -> Tables:
    rows: dict[_Model, list[models.Model]] = {}
    places: _Places = {}
    for model, belongs in _selections(campaign).items():
        found = model._base_manager.filter(belongs).order_by(*(model._meta.ordering or ()), "pk")
        rows[model] = [row for row in found if _has_what_it_needs(row, places)]
        places[model] = {row.pk: place for place, row in enumerate(rows[model])}
    return {_table(model): [_dump_row(row, places) for row in found] for model, found in rows.items()}


def load_rows(tables: Tables, **campaign_values: object) -> Campaign:
    """Make new rows from a file's. The caller holds a transaction, and checks what the documents in them say."""
    _refuse_unknown("table", tables, {_table(model) for model in _exported_models()})
    if len(tables.get("campaign", [])) != 1:
        raise InputError("the file must hold exactly one campaign")
    made: dict[_Model, list[models.Model]] = {}
    forward: list[tuple[models.Model, _Link, int]] = []
    for model in _exported_models():
        rows = []
        for number, values in enumerate(tables.get(_table(model), []), start=1):
            row = model()
            try:
                forward += _fill_row(row, values, made)
            except InputError as error:
                raise error.within(place=f"{_table(model)} {number}") from None
            for name, value in campaign_values.items() if model is Campaign else ():
                setattr(row, name, value)
            row.save_base(raw=True, force_insert=True)
            rows.append(row)
        made[model] = rows
    for row, link, place in forward:
        setattr(row, link.name, _row_at(made, link, place))
        row.save(update_fields=[link.name])
    return Campaign.objects.get(pk=made[Campaign][0].pk)


def _refuse_unknown(what: str, given: Iterable[str], known: set[str]) -> None:
    if unknown := set(given) - known:
        refusal = unknown_name(what, min(unknown), known)
        stop = "" if refusal.endswith("?") else "."
        raise InputError(f"{refusal}{stop} If the file comes from a newer High Ground, upgrade first")


def _table(model: _Model) -> str:
    return model.__name__.lower()


def _links(model: _Model) -> list[_Link]:
    return [field for field in model._meta.concrete_fields if isinstance(field, models.ForeignKey)]


def _target(link: _Link) -> _Model:
    return link.target_field.model


@cache
def _exported_models() -> tuple[_Model, ...]:
    """Each after the models that it points to. The campaign is first, and its own links are filled in last."""
    ours = [model for model in apps.get_app_config("campaign").get_models() if getattr(model, "exported", True)]
    needs = {model: [_target(link) for link in _links(model) if _target(link) is not model] for model in ours}
    needs[Campaign] = []
    exported: list[_Model] = [Campaign]
    for model in TopologicalSorter(needs).static_order():
        if any(target in exported for target in needs.get(model, [])):
            exported.append(model)
    return tuple(exported)


def _selections(campaign: Campaign) -> dict[_Model, Q]:
    selections: dict[_Model, Q] = {Campaign: Q(pk=campaign.pk)}
    for model in _exported_models()[1:]:
        owners = [link for link in _links(model) if _target(link) in selections]
        belongs = Q()
        for link in [link for link in owners if not link.null][:1] or owners:
            belongs |= Q(**{f"{link.name}__in": _target(link)._base_manager.filter(selections[_target(link)])})
        selections[model] = belongs
    return selections


def _has_what_it_needs(row: models.Model, places: _Places) -> bool:
    required = (link for link in _links(type(row)) if not link.null)
    return all(getattr(row, link.attname) in places.get(_target(link), {}) for link in required)


def _columns(model: _Model) -> Iterator[_Field]:
    return (field for field in model._meta.concrete_fields if field.is_relation or not field.primary_key)


def _dump_row(row: models.Model, places: _Places) -> Row:
    dumped = {}
    for field in _columns(type(row)):
        value = getattr(row, field.attname)
        if isinstance(field, models.ForeignKey):
            value = places.get(_target(field), {}).get(value)
        is_packed = isinstance(field, models.BinaryField) and value
        dumped[field.name] = msgspec.Raw(packing.as_json(value) if is_packed else msgspec.json.encode(value))
    return dumped


def _fill_row(
    row: models.Model, values: Row, made: dict[_Model, list[models.Model]]
) -> list[tuple[models.Model, _Link, int]]:
    """Set a row's columns, and return its links to rows that are not made yet. A missing column keeps its default."""
    _refuse_unknown("key", values, {field.name for field in _columns(type(row))})
    forward = []
    for field in _columns(type(row)):
        if field.name not in values:
            continue
        try:
            if not isinstance(field, models.ForeignKey):
                setattr(row, field.attname, _read_value(field, values[field.name]))
            elif (place := msgspec.json.decode(values[field.name], type=int | None)) is None:
                continue
            elif _target(field) in made:
                setattr(row, field.name, _row_at(made, field, place))
            else:
                forward.append((row, field, place))
        except packing.NewerVersionError as error:
            raise error.within(place=field.name) from None
        except ValidationError as error:
            raise InputError(" ".join(error.messages), place=field.name) from None
        except (msgspec.DecodeError, TypeError) as error:
            raise InputError(str(error), place=field.name) from None
    return forward


def _read_value(field: _Field, raw: msgspec.Raw) -> object:
    if isinstance(field, models.BinaryField):
        return _NO_DOCUMENT[bytes(raw)] if bytes(raw) in _NO_DOCUMENT else packing.from_json(bytes(raw))
    value = field.to_python(msgspec.json.decode(raw))
    if value not in field.empty_values:
        field.validate(value, None)
        field.run_validators(value)
    return value


def _row_at(made: dict[_Model, list[models.Model]], link: _Link, place: int) -> models.Model:
    rows = made.get(_target(link), [])
    if not 0 <= place < len(rows):
        raise InputError(f"names {_table(_target(link))} {place}, which is not in the file", place=link.name)
    return rows[place]
