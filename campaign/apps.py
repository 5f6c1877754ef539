"""The Django app."""

from importlib import import_module
from pkgutil import walk_packages

from django.apps import AppConfig


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        """Load every service, so that each process knows all job kinds and signal receivers."""
        services = import_module("campaign.services")
        for module in walk_packages(services.__path__, "campaign.services."):
            import_module(module.name)
