"""Fold the names of existing accounts, and list the sessions that are already signed in."""

import unicodedata
from datetime import timedelta

from django.apps.registry import Apps
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone


def fold_names(apps: Apps, schema_editor: object) -> None:
    for user in apps.get_model("campaign", "User").objects.all():
        user.folded_name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", user.username).casefold())
        user.save(update_fields=["folded_name"])


def list_browsers(apps: Apps, schema_editor: object) -> None:
    users = {str(user.pk): user for user in apps.get_model("campaign", "User").objects.all()}
    for session in apps.get_model("sessions", "Session").objects.filter(expire_date__gt=timezone.now()):
        content = SessionStore().decode(session.session_data)
        if user := users.get(content.get("_auth_user_id", "")):
            seen = session.expire_date - timedelta(seconds=settings.SESSION_COOKIE_AGE)
            user.browsers.create(session_key=session.pk, first_seen_at=seen, last_seen_at=seen)
        elif not content:  # Under another secret key it may be someone's, who could then not end it.
            session.delete()


class Migration(migrations.Migration):
    dependencies = [("campaign", "0005_hosts_and_browsers"), ("sessions", "0001_initial")]

    operations = [
        migrations.RunPython(fold_names, migrations.RunPython.noop),
        migrations.RunPython(list_browsers, migrations.RunPython.noop),
    ]
