"""The page on which a side concedes, or offers or answers a quick result."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign.models.campaigns import Mode
from campaign.services.access import battle_access
from campaign.services.errors import StaleError
from campaign.services.terms.terms import TermsMove, make_move, terms_state
from campaign.web.battles.onward import go_onward
from campaign.web.refusals import sentence
from tabletop.conversion import convert


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def terms(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    at = battle_access(request.user, slug, battle_id)
    if request.method != "POST":
        context = {"access": at.member, "at": at, "battle": at.battle, "state": terms_state(at)}
        return render(request, "terms/terms.html", context)
    move = convert({"move": request.POST.get("move", "")}, TermsMove).move
    try:
        make_move(at, move)
    except StaleError as error:
        messages.error(request, sentence(error))
        return redirect(request.path)
    if at.battle.mode == Mode.ENGINE:
        messages.success(request, "You have conceded." if move == "concede" else "A quick result is agreed.")
        return go_onward(at)
    if move in ("decline", "take-back"):
        messages.success(request, "You have declined." if move == "decline" else "You have taken it back.")
    return redirect(request.path)
