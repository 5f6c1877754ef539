"""Setting up a one-off hunt, joining one, and each side's page. A side's page is drawn from its view alone."""

from contextlib import suppress
from uuid import UUID

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_http_methods

from campaign.models.users import User
from campaign.services import umpire
from campaign.services.access import battle_access
from campaign.services.addresses import is_local_link, shareable_link
from campaign.services.errors import StaleError
from campaign.services.uploads import read_upload
from campaign.web.refusals import sentence
from campaign.web.umpire.forms import HuntForm, read_action, with_more_lines
from spacebattle.files.battle_files import load_battle
from spacebattle.modules.subships.contests import contest_odds, global_search_odds
from spacebattle.umpire.hunt import Roster, roster_of
from spacebattle.umpire.sight import HuntView
from spacebattle.umpire.wording import describe
from tabletop.errors import InputError

_LATEST_LINES = 3
_LISTED = 10


@login_required
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    wants_lines = "more-lines" in request.POST
    form = HuntForm(with_more_lines(request.POST) if wants_lines else request.POST or None, request.FILES or None)
    refusal = ""
    if request.method == "POST" and not wants_lines:
        try:
            hunt = umpire.create_hunt(request.user, _roster(request, form), form.cleaned_data["hunt_id"])
        except InputError as error:
            refusal = sentence(error)
        else:
            return redirect("umpire:invitations", hunt.id)
    context = {"form": form, "refusal": refusal, "hunts": request.user.umpired_hunts.defer("state")[:_LISTED]}
    return render(request, "umpire/new.html", context, status=400 if refusal else 200)


def _roster(request: HttpRequest, form: HuntForm) -> Roster:
    if not form.is_valid():
        raise InputError("Some entries need correcting; they are marked below.")
    if file := form.cleaned_data["battle_file"]:
        return roster_of(load_battle(read_upload(request.user, file), file.name))
    return form.roster()


@login_required
@require_http_methods(["GET", "POST"])
def invitations(request: HttpRequest, hunt_id: UUID) -> HttpResponse:
    assert isinstance(request.user, User)
    hunt = umpire.own_hunt(request.user, hunt_id)
    if request.method == "POST":
        hunt.delete()
        return redirect("umpire:new")
    seats = []
    for seat in hunt.seats.all():
        address = shareable_link(request, reverse("umpire:join", args=[seat.invitation]))
        code = segno.make(address).svg_inline(scale=4, light="#fff", title=f"The link for {seat.name}")
        seats.append((seat, address, mark_safe(code), request.session.get(_remembered(seat.invitation))))
    is_local = is_local_link(shareable_link(request, request.path))
    return render(request, "umpire/invitations.html", {"hunt": hunt, "seats": seats, "is_local": is_local})


@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    """Taking a side needs a press, so that a chat program's preview of the link does not use it up."""
    seat, remembered = umpire.invited_seat(invitation), _remembered(invitation)
    if request.method == "POST" and remembered not in request.session:
        with suppress(StaleError):
            request.session[remembered] = umpire.take_seat(invitation)
        seat.refresh_from_db()
    if remembered in request.session:
        return redirect("umpire:side", request.session[remembered])
    return render(request, "umpire/join.html", {"seat": seat})


def _remembered(invitation: str) -> str:
    return f"umpire/{invitation}"


@require_http_methods(["GET", "POST"])
def side(request: HttpRequest, key: str) -> HttpResponse:
    return _hunt_page(request, umpire.place_by_key(key), request.path, {})


@login_required
@require_http_methods(["GET", "POST"])
def battle(request: HttpRequest, slug: str, battle_id: UUID) -> HttpResponse:
    at = battle_access(request.user, slug, battle_id)
    named = {"0": 0, "1": 1}.get(request.GET.get("side", ""))
    address = request.path if named is None else f"{request.path}?side={named}"
    return _hunt_page(request, umpire.place_at_battle(at, named), address, {"access": at.member, "at": at})


def _hunt_page(request: HttpRequest, place: umpire.Place, address: str, frame: dict[str, object]) -> HttpResponse:
    if request.method == "POST":
        try:
            umpire.act(place, *read_action(request.POST))
        except InputError as error:
            messages.error(request, sentence(error))
        return redirect(address)
    view = place.view()
    is_poll = bool(request.headers.get("HX-Request"))
    if is_poll and request.GET.get("seen") == str(view.seen) and not place.is_over:
        return HttpResponse(status=204)
    log = [(entry, describe(entry, view)) for entry in view.log]
    context = frame | {
        "title": place.hunt.title,
        "address": address,
        "is_over": place.is_over,
        "may_act": place.may_act and not place.is_over,
        "view": view,
        "latest": log[-_LATEST_LINES:],
        "log": log,
    }
    return render(request, "umpire/board.html" if is_poll else "umpire/hunt.html", context | _sides(view))


def _sides(view: HuntView) -> dict[str, object]:
    if view.viewer is None or view.secrets is None:
        return {}
    own, enemy = view.sides[view.viewer], view.sides[1 - view.viewer]
    dice = [searcher.die for searcher in own.searchers]
    subships = [hull for hull in view.secrets.hulls if hull.subship]
    return {
        "own": own,
        "enemy": enemy,
        "subships": subships,
        "wolfpacks": range(1, len(subships) // 2 + 1),
        "search_odds": global_search_odds(dice),
        "search_percent": float(100 * global_search_odds(dice)),
        "localisings": [
            (pack, [(one, float(100 * contest_odds(one.die, pack.crew_quality))) for one in own.searchers])
            for pack in enemy.revealed
        ],
    }
