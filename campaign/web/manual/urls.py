from django.urls import path

from campaign.web.manual import views

app_name = "manual"
# Pages keep their .md ending, so that the links between them work here and in the repository alike.
urlpatterns = [
    path("manual/", views.page, name="index"),
    path("manual/images/<slug:name>.png", views.image, name="image"),
    path("manual/<path:name>.md", views.page, name="page"),
]
