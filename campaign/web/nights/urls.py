from django.urls import include, path

from campaign.web.nights import packs, views

app_name = "nights"

_night = [
    path("", views.night, name="night"),
    path("answer/", views.answer, name="answer"),
    path("choose/", views.choose, name="choose"),
    path("publish/", views.publish, name="publish"),
    path("packs/", packs.packs, name="packs"),
    path("calendar/", views.issue_calendar, name="issue-calendar"),
    path("calendar/revoke/", views.revoke_calendar, name="revoke-calendar"),
]
urlpatterns = [
    path("campaigns/<slug:slug>/night/", include(_night)),
    path("calendars/<slug:secret>.ics", views.calendar, name="calendar"),
]
