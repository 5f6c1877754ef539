"""Every operation of the API."""

from campaign.api import (
    accounts,
    base,
    battles,
    campaigns,
    forecasts,
    ground,
    online,
    play,
    referee,
    reports,
    research,
    scenarios,
    setup,
    shipyard,
    site,
    table_battles,
    trials,
    umpire,
)

app_name = "api"
urlpatterns = [
    *accounts.urlpatterns,
    *base.urlpatterns,
    *battles.urlpatterns,
    *campaigns.urlpatterns,
    *forecasts.urlpatterns,
    *online.urlpatterns,
    *ground.urlpatterns,
    *play.urlpatterns,
    *table_battles.urlpatterns,
    *referee.urlpatterns,
    *reports.urlpatterns,
    *research.urlpatterns,
    *scenarios.urlpatterns,
    *setup.urlpatterns,
    *shipyard.urlpatterns,
    *site.urlpatterns,
    *trials.urlpatterns,
    *umpire.urlpatterns,
]
