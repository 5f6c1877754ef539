"""A scenario's pack for the table. Nothing is stored: an upload changes only the page that answers it."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from campaign.services.uploads import read_upload
from campaign.web.scenarios.forms import PackForm
from spacebattle.scenarios import Scenario, TablePack, Variants
from tabletop.errors import InputError


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def table_pack(request: HttpRequest, scenario: Scenario, pack: TablePack[Any, Any]) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = PackForm(*sent, switches=pack.variants.switches)
    contents = pack.make(_options(request, form, pack.variants))
    context = {
        **pack.layout(contents),
        "scenario": scenario,
        "form": form,
        "replaced": pack.replaced(contents),
        "ships_url": reverse(f"scenarios:{scenario.name}-ships"),
        "sheets_template": f"{scenario.name.replace('-', '_')}/templates/sheets.html",
    }
    return render(request, "scenarios/pack.html", context, status=400 if form.errors else 200)


def _options(request: HttpRequest, form: PackForm, variants: Variants[Any]) -> Any:
    """A file that is refused leaves its reason on the form, and the scenario's own ships in the pack."""
    options = variants.default
    if not form.is_bound:
        return options
    if form.is_valid() and (file := form.cleaned_data["file"]):
        try:
            options = variants.read(read_upload(request.user, file), file.name)
        except InputError as error:
            form.add_error("file", str(error))
    return variants.switched_off(options, form.cleaned_data)


@login_required
@require_GET
def ships(request: HttpRequest, scenario: Scenario, pack: TablePack[Any, Any]) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{scenario.name}-ships.toml"'}
    return HttpResponse(pack.variants.ships_file(), content_type="application/toml", headers=headers)
