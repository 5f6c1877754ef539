"""The health check, the API and the pages."""

from django.urls import include, path

from campaign.web.middleware.outages import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", include("campaign.api.urls")),
    path("", include("campaign.web.urls")),
]
handler404 = "campaign.api.base.errors.not_found"
handler500 = "campaign.web.middleware.outages.server_error"
