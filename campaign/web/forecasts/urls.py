from django.urls import path

from campaign.web.forecasts import one_off, views

app_name = "forecasts"
urlpatterns = [
    path("odds/", one_off.new, name="new"),
    path("odds/<uuid:forecast_id>/", views.one_off_forecast, name="forecast"),
    path("campaigns/<slug:slug>/odds/", views.ask, name="campaign"),
    path("campaigns/<slug:slug>/odds/<uuid:forecast_id>/", views.campaign_forecast, name="campaign-forecast"),
]
