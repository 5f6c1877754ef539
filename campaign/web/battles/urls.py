from django.urls import path

from campaign.web.battles import one_offs, views

app_name = "battles"
_BATTLE = "campaigns/<slug:slug>/battles/<uuid:battle_id>"
urlpatterns = [
    path("campaigns/<slug:slug>/battles/", views.battle_list, name="list"),
    path(f"{_BATTLE}/", views.open_battle, name="detail"),
    path(f"{_BATTLE}/replay/", views.replay, name="replay"),
    path(f"{_BATTLE}/play/", views.play, name="play"),
    path("battles/", one_offs.index, name="one-offs"),
    path("battles/<uuid:game_id>/", one_offs.one_off, name="one-off"),
    path("battles/<uuid:game_id>/delete/", one_offs.delete, name="delete"),
    path("battles/join/<slug:invitation>/", one_offs.join, name="join"),
    path("rules/<str:rule>/", views.rule, name="rule"),
]
