"""Django's and Celery's configuration."""
