from django.urls import path

from campaign.web.shipyard import editor, factions, imports, navies, views

app_name = "shipyard"
urlpatterns = [
    path("shipyard/", views.index, name="index"),
    path("shipyard/new/", editor.new, name="new"),
    path("shipyard/designs/<uuid:design_id>/", editor.edit, name="edit"),
    path("shipyard/designs/<uuid:design_id>/delete/", views.delete, name="delete"),
    path("shipyard/navies/delete/", views.delete_navy, name="delete-navy"),
    path("shipyard/sheets/<slug:ref>/", views.sheet, name="sheet"),
    path("shipyard/import/", imports.upload, name="import"),
    path("shipyard/export/", views.export, name="export"),
    path("shipyard/force/", views.force, name="force"),
    path("new/<uuid:draft_id>/navies/", navies.navies, name="navies"),
    path("campaigns/<slug:slug>/build/designs/", factions.designs_page, name="faction"),
    path("campaigns/<slug:slug>/forces/sheets/", factions.force_sheets, name="forces"),
]
