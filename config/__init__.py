"""Settings, URLs, the Celery app and the `highground` command."""
