from django.urls import path

from campaign.web.table_battles import views

app_name = "table_battles"
_BATTLE = "campaigns/<slug:slug>/battles/<uuid:battle_id>"
urlpatterns = [
    path(f"{_BATTLE}/record/", views.result, name="result"),
    path(f"{_BATTLE}/record/<uuid:report_id>/", views.answer, name="answer"),
    path(f"{_BATTLE}/table-pack/", views.pack, name="pack"),
]
