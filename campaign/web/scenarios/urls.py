from django.urls import URLPattern, path

from campaign.web.scenarios import views
from spacebattle.scenarios import all_scenarios

app_name = "scenarios"
urlpatterns: list[URLPattern] = []
for scenario in all_scenarios():
    if scenario.pack:
        name, given = scenario.name, {"scenario": scenario, "pack": scenario.pack}
        urlpatterns += [
            path(f"scenarios/{name}/", views.table_pack, given, name=name),
            path(f"scenarios/{name}/ships.toml", views.ships, given, name=f"{name}-ships"),
        ]
