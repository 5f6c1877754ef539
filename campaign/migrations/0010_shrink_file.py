"""SQLite's file keeps its size until it is told to give back the room that the last migration freed."""

from django.db import migrations


def shrink(apps, schema_editor):
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute("VACUUM")
        schema_editor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("campaign", "0009_smaller_history")]

    operations = [migrations.RunPython(shrink, migrations.RunPython.noop)]
