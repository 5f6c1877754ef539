"""The blockade run's pack for the table. Nothing is stored: an upload changes only the page that answers it."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods

from campaign.services.uploads import read_upload
from campaign.web.scenarios.forms import PackForm
from spacebattle.construction import record_sheet
from spacebattle.scenarios.hoth import Options, load_options
from spacebattle.scenarios.hoth.forces import IMPERIAL, REBEL
from spacebattle.scenarios.hoth.options import stand_ins_file
from spacebattle.scenarios.hoth.pack import ScenarioPack, pack
from spacebattle.ships.damage import Damage
from tabletop.errors import InputError

_GRID = 12
_FLIGHT_ROWS = 10


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def hoth(request: HttpRequest) -> HttpResponse:
    form = PackForm(request.POST, request.FILES) if request.method == "POST" else PackForm()
    contents = pack(_options(request, form))
    context = {
        "form": form,
        "pack": contents,
        "sides": (REBEL, IMPERIAL),
        "replaced": [ship.design.name for ship in contents.ships if not ship.is_stand_in],
        "sheets": [ship for ship in contents.ships for _ in range(ship.copies)],
        "counters": _counters(contents),
        "flight_rows": range(1, _FLIGHT_ROWS + 1),
        "grid_columns": range(_GRID, int(contents.map.east), _GRID),
        "grid_rows": range(_GRID, int(contents.map.north), _GRID),
    }
    return render(request, "scenarios/hoth.html", context, status=400 if form.errors else 200)


def _counters(contents: ScenarioPack) -> list[tuple[str, str]]:
    """One for each record sheet, each line of flights, and each missile on those sheets; with its side."""
    counters = []
    for side in (REBEL, IMPERIAL):
        ships = [ship for ship in contents.ships if ship.side == side]
        names = [
            f"{ship.design.name} {number}" if ship.copies > 1 else ship.design.name
            for ship in ships
            for number in range(1, ship.copies + 1)
        ]
        names += [f"{side} flight {number}" for number in range(1, _FLIGHT_ROWS + 1)]
        missiles = sum(
            ship.copies * len(record_sheet(ship.design, contents.rules).working("missile", Damage())) for ship in ships
        )
        counters += [(side, name) for name in (*names, *["Heavy missile"] * missiles)]
    return counters


def _options(request: HttpRequest, form: PackForm) -> Options:
    """A file that is refused leaves its reason on the form, and the stand-ins in the pack."""
    if not form.is_bound:
        return Options()
    file = form.cleaned_data["file"] if form.is_valid() else None
    try:
        uploaded = load_options(read_upload(request.user, file), file.name) if file else Options()
    except InputError as error:
        form.add_error("file", str(error))
        uploaded = Options()
    return uploaded if form.cleaned_data["reinforcements"] else uploaded.without_reinforcements()


@login_required
@require_GET
def hoth_ships(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="hoth-ships.toml"'}
    return HttpResponse(stand_ins_file(), content_type="application/toml", headers=headers)
