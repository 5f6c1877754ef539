from django.urls import path

from campaign.web.terms import views

app_name = "terms"
urlpatterns = [path("campaigns/<slug:slug>/battles/<uuid:battle_id>/terms/", views.terms, name="terms")]
