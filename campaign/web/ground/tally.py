"""The page that a side keeps open on a phone during the game."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign.services.ground import tallies
from campaign.services.ground.briefings import BriefingHeldError, ground_access, own_role
from campaign.web.ground.pages import battle_page, battle_url, held_page, named_role
from campaign.web.ground.tally_form import TallyForm
from groundbridge.tally import standing
from spacebattle.errors import InputError


@login_required
def own_tally(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    """Where a result slip's QR code leads."""
    at = ground_access(request.user, slug, battle_id)
    role = own_role(at)
    return redirect(battle_url(at, "side-table", role) if role else battle_url(at, "result"))


@login_required
@never_cache
def side_tally(request: HttpRequest, slug: str, battle_id: UUID, role: str) -> HttpResponse:
    at, side = ground_access(request.user, slug, battle_id), named_role(role)
    try:
        kept = tallies.read_tally(at, side)
    except BriefingHeldError:
        return held_page(request, at)
    if not at.battle.is_unsettled and request.method != "POST":
        return redirect(battle_url(at, "result"))
    form = TallyForm(request.POST or None, kept)
    problems = form.problems()
    if form.is_valid():
        try:
            kept = tallies.save_tally(at, side, form.tally(), form.cleaned_data["revision"])
        except InputError as error:
            problems = [error.cause]
    is_autosave = "HX-Request" in request.headers
    if form.is_bound and not problems and not is_autosave:
        if request.POST.get("then") == "roll":
            tallies.roll_for_reserves(at, side)
        return redirect(battle_url(at, "result") if request.POST.get("then") == "report" else request.path)
    context: dict[str, object] = {
        "form": form,
        "problems": problems,
        "briefing": kept.briefing,
        "tally": kept.tally,
        "standing": standing(kept.briefing, kept.tally),
        # A refused form keeps its old revision, or its next save would overwrite the other device's work.
        "revision": form["revision"].value() if problems else kept.revision,
    }
    if is_autosave:
        return render(request, "ground/standing.html", context)
    return battle_page(request, at, "tally", context, side)
