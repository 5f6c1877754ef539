"""Every operation of the API."""

from campaign.api import (
    accounts,
    base,
    battles,
    campaigns,
    forecasts,
    games,
    ground,
    play,
    record,
    referee,
    reports,
    scenarios,
    setup,
    shipyard,
    site,
    umpire,
)

app_name = "api"
urlpatterns = [
    *accounts.urlpatterns,
    *base.urlpatterns,
    *battles.urlpatterns,
    *campaigns.urlpatterns,
    *forecasts.urlpatterns,
    *games.urlpatterns,
    *ground.urlpatterns,
    *play.urlpatterns,
    *record.urlpatterns,
    *referee.urlpatterns,
    *reports.urlpatterns,
    *scenarios.urlpatterns,
    *setup.urlpatterns,
    *shipyard.urlpatterns,
    *site.urlpatterns,
    *umpire.urlpatterns,
]
