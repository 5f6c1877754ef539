"""What every API module builds on: operations are typed functions, and their signatures are the schema."""

from django.urls import path

from campaign.api.base.bodies import Download, Upload
from campaign.api.base.endpoints import ApiRequest, endpoint
from campaign.api.base.operations import status
from campaign.api.base.paging import Page, PageQuery, paginate
from campaign.api.base.schema import SchemaView

__all__ = ["ApiRequest", "Download", "Page", "PageQuery", "Upload", "endpoint", "paginate", "status", "urlpatterns"]

urlpatterns = [path("schema/", SchemaView.as_view(), name="schema")]
