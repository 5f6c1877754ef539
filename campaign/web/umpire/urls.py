from django.urls import path

from campaign.web.umpire import views

app_name = "umpire"
urlpatterns = [
    path("umpire/", views.new, name="new"),
    path("umpire/<uuid:hunt_id>/", views.invitations, name="invitations"),
    path("umpire/join/<slug:invitation>/", views.join, name="join"),
    path("umpire/side/<slug:key>/", views.side, name="side"),
    path("campaigns/<slug:slug>/battles/<uuid:battle_id>/umpire/", views.battle, name="battle"),
]
