from django.urls import path

from campaign.web.battles import views

app_name = "battles"
_BATTLE = "campaigns/<slug:slug>/battles/<uuid:battle_id>"
urlpatterns = [
    path("campaigns/<slug:slug>/battles/", views.battle_list, name="list"),
    path(f"{_BATTLE}/", views.open_battle, name="detail"),
    path(f"{_BATTLE}/replay/", views.replay, name="replay"),
    path("rules/<str:rule>/", views.rule, name="rule"),
]
