"""Stored documents go from zlib to Zstandard, and each world is stored as its difference from an earlier one."""

import zlib
from collections.abc import Iterator
from typing import Any

import zstandard
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def recompress(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("campaign", "StoredView").objects.all().delete()
    compressor = zstandard.ZstdCompressor(level=6, write_checksum=True)
    for model in apps.get_app_config("campaign").get_models():
        for field in model._meta.concrete_fields:
            if isinstance(field, models.BinaryField) and model.__name__ != "Snapshot":
                for row, text in _documents(model._default_manager.all(), field.name):
                    row.update(**{field.name: compressor.compress(text)})
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        previous = anchor = b""
        for place, (row, text) in enumerate(_documents(campaign.snapshots.order_by("number"), "world")):
            base = None if place % 256 == 0 else anchor if place % 16 == 0 else previous
            row.update(world=compressor.compress(text) if base is None else _difference(text, base))
            previous, anchor = text, text if place % 16 == 0 else anchor


def _documents(rows: Any, column: str) -> Iterator[tuple[Any, bytes]]:
    for key in list(rows.values_list("pk", flat=True)):
        row = rows.model.objects.filter(pk=key)
        if stored := row.values_list(column, flat=True).get():
            yield row, zlib.decompress(stored)


def _difference(text: bytes, base: bytes) -> bytes:
    parameters = zstandard.ZstdCompressionParameters.from_level(
        9, source_size=len(text), dict_size=len(base), window_log=(len(base) + len(text)).bit_length(), write_checksum=1
    )
    dictionary = zstandard.ZstdCompressionDict(base, dict_type=zstandard.DICT_TYPE_RAWCONTENT)
    return zstandard.ZstdCompressor(dict_data=dictionary, compression_params=parameters).compress(text)


def put_under_a_version(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for name, column in (("LibraryDesign", "document"), ("StoredForecast", "question")):
        rows = apps.get_model("campaign", name).objects
        for key, document in list(rows.values_list("pk", column)):
            if document is not None:
                rows.filter(pk=key).update(**{column: {"version": 1, "document": document}})


def name_authors(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for user in apps.get_model("campaign", "User").objects.all():
        name = f"{user.first_name} {user.last_name}".strip() or user.username
        apps.get_model("campaign", "Snapshot").objects.filter(author=user).update(author_name=name)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0008_receipts")]

    operations = [
        migrations.AddField(
            model_name="snapshot", name="author_name", field=models.CharField(blank=True, max_length=301)
        ),
        migrations.RunPython(name_authors),
        migrations.RunPython(put_under_a_version),
        migrations.RunPython(recompress),
    ]
