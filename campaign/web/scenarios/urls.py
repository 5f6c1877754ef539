from django.urls import path

from campaign.web.scenarios import views

app_name = "scenarios"
urlpatterns = [
    path("scenarios/hoth/", views.hoth, name="hoth"),
    path("scenarios/hoth/ships.toml", views.hoth_ships, name="hoth-ships"),
]
