"""What every API module builds on: operations are typed functions, and their signatures are the schema."""

from django.urls import path
from drf_spectacular.views import SpectacularAPIView

from campaign.api.base.bodies import Download, Upload
from campaign.api.base.endpoints import ApiRequest, endpoint
from campaign.api.base.operations import status
from campaign.api.base.paging import Page, PageQuery, paginate

__all__ = ["ApiRequest", "Download", "Page", "PageQuery", "Upload", "endpoint", "paginate", "status", "urlpatterns"]

urlpatterns = [path("schema/", SpectacularAPIView.as_view(authentication_classes=[]), name="schema")]
