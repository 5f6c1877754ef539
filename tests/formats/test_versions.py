"""Whatever is stored says its version, and a later release's document is refused by name."""

import json
import zlib

import pytest
from django.apps import apps
from django.db import models

from campaign.models import packing
from campaign.models.orders import SavedOrder
from campaign.strategy.orders import Hold, Order
from spacebattle.errors import InputError
from spacebattle.result import BattleResult


def test_every_packed_column_and_every_order_carries_a_version(cast, run_jobs):
    cast.invade()
    cast.resolve()
    run_jobs()
    documents = list(SavedOrder.objects.values_list("document", flat=True))
    for model in apps.get_app_config("campaign").get_models():
        for field in model._meta.concrete_fields:
            if isinstance(field, models.BinaryField):
                stored = model.objects.exclude(**{field.name: None}).values_list(field.name, flat=True)
                documents += [json.loads(packing.as_json(packed)) for packed in stored]
    assert len(documents) > 10
    assert {document["version"] for document in documents} == {packing.VERSION}


@pytest.mark.parametrize(
    "stored",
    [
        {"version": 2, "document": {"winner": "Red"}},
        {"version": 2, "document": ["of a new shape"]},
        {"version": 1, "document": {"version": 2, "winner": "Red"}},
    ],
)
def test_a_newer_document_is_refused_whatever_its_shape(stored):
    with pytest.raises(InputError, match=r"newer High Ground \(version 2"):
        packing.unpack(zlib.compress(json.dumps(stored).encode()), BattleResult)


def test_an_order_reads_back_unless_it_is_newer():
    wrapped = packing.wrap(Hold(fleet="one"))
    assert packing.unwrap(wrapped, Order) == Hold(fleet="one")
    with pytest.raises(InputError, match="upgrade first"):
        packing.unwrap(wrapped | {"version": 2}, Order)
