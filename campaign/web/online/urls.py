from django.urls import path

from campaign.web.online import one_offs, play

app_name = "online"
urlpatterns = [
    path("campaigns/<slug:slug>/battles/<uuid:battle_id>/play/", play.campaign_battle, name="play"),
    path("battles/", one_offs.index, name="one-offs"),
    path("battles/<uuid:game_id>/", one_offs.one_off, name="one-off"),
    path("battles/<uuid:game_id>/delete/", one_offs.delete, name="delete"),
    path("battles/join/<slug:invitation>/", one_offs.join, name="join"),
]
