"""Running a campaign, and looking after your own seat at one."""

from django.urls import include, path

from campaign.api.referee import approvals, desk, edits, game_night, going_back, history, own_seat, seats

urlpatterns = [
    path("imports/", history.imports, name="imports"),
    path("transfer/", history.transfer, name="transfer"),
    *(
        path("campaigns/<slug:slug>/", include(part))
        for part in (approvals, desk, edits, game_night, going_back, history, own_seat, seats)
    ),
]
