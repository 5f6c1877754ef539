from django.urls import path

from campaign.web.battles import views

app_name = "battles"
urlpatterns = [
    path("campaigns/<slug:slug>/battles/", views.battle_list, name="list"),
    path("campaigns/<slug:slug>/battles/<uuid:battle_id>/", views.open_battle, name="detail"),
]
