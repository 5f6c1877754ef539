"""The page that a side keeps open on a phone during the game."""

from time import time
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string

from campaign.services.access import BattleAccess
from campaign.services.ground import tallies
from campaign.services.ground.briefings import BriefingHeldError, ground_access, own_role
from campaign.services.ground.tallies import KeptTally
from campaign.web.ground.pages import battle_page, battle_url, held_page, named_role
from campaign.web.ground.tally_form import TallyForm, read_changes
from campaign.web.offline import is_from_outbox, outbox_token, takes_outbox
from groundbridge.battle import Role
from groundbridge.briefings.tally import standing


@login_required
def own_tally(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    """Where a result slip's QR code leads."""
    at = ground_access(request.user, slug, battle_id)
    role = own_role(at)
    return redirect(battle_url(at, "side-table", role) if role else battle_url(at, "result"))


@takes_outbox
@login_required
def side_tally(request: HttpRequest, slug: str, battle_id: UUID, role: str) -> HttpResponse:
    at, side = ground_access(request.user, slug, battle_id), named_role(role)
    if request.method == "POST":
        tallies.read_tally(at, side)  # who may send is settled before what was sent is read
        return _save(request, at, side)
    read_at = time()
    try:
        kept = tallies.read_tally(at, side)
    except BriefingHeldError:
        return held_page(request, at)
    if not at.battle.is_unsettled:
        return redirect(battle_url(at, "result"))
    form = TallyForm(kept)
    context = _standing(kept) | {"form": form, "state": _state(form, kept, read_at)}
    return battle_page(request, at, "tally", context, side)


def _save(request: HttpRequest, at: BattleAccess, side: Role) -> HttpResponse:
    kept, refused = tallies.change_tally(at, side, read_changes(request.POST), outbox_token(request))
    if request.POST.get("then") == "roll" and not refused:
        kept = tallies.roll_for_reserves(at, side)
    form = TallyForm(kept)
    if is_from_outbox(request):
        causes = {one.entry: {"reason": one.reason, "cause": form.cause(one)} for one in refused}
        return JsonResponse({"outcome": "saved", "state": _state(form, kept, time()), "refused": causes})
    for one in refused:
        what = f"{form[one.entry].label}: " if one.entry in form.fields else ""
        messages.error(request, f"Not saved: {what}{request.POST.get(one.entry) or 'none'}; {form.cause(one)}.")
    is_over = request.POST.get("then") == "report" and not refused
    return redirect(battle_url(at, "result") if is_over else request.path)


def _standing(kept: KeptTally) -> dict[str, object]:
    return {"briefing": kept.briefing, "tally": kept.tally, "standing": standing(kept.briefing, kept.tally)}


def _state(form: TallyForm, kept: KeptTally, read_at: float) -> dict[str, object]:
    """By `at`, a device tells which of two states is the newer."""
    return {
        "at": read_at,
        "isKept": kept.revision != tallies.NOT_KEPT,
        "entries": form.texts(),
        "standing": render_to_string("ground/standing.html", _standing(kept)),
    }
