import gc
import uuid

import pytest
from django.core.cache import cache
from django.test import Client
from hypothesis import settings as hypothesis_settings

from campaign.models.users import User
from campaign.services import jobs

pytest_plugins = ["tests.cast", "tests.sites", "tests.browsers"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    """Otherwise the collector walks every imported module and collected test, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def make_user(db, settings):
    # Rows are rolled back between tests and their ids reused, so nothing cached may outlive one.
    cache.key_prefix = f"{settings.HOME.name}-{uuid.uuid4().hex}"

    def make(name):
        return User.objects.create_user(name, email=f"{name}@example.org")

    return make


@pytest.fixture
def client_for(db):
    """`client_for(user)` is a test client signed in as that user."""

    def signed_in(user):
        client = Client()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    return signed_in


@pytest.fixture
def run_jobs(db, django_capture_on_commit_callbacks):
    """`run_jobs()` does all the background work that is due, and fails the test if a job fails."""

    def run():
        while True:
            with django_capture_on_commit_callbacks(execute=True):
                job = jobs.run_next()
            if job is None:
                return
            assert not job.error, f"a {job.kind} job failed: {job.error}"

    return run
