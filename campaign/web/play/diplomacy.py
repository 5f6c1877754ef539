"""Alliances, gifts and messages."""

from uuid import UUID, uuid4

import msgspec
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign.services.history import correspondence
from campaign.web.play.planning import Planning
from tabletop.documents import convert

_MESSAGES_A_PAGE = 30


class _Letter(msgspec.Struct):
    token: UUID
    text: str
    recipient: str = ""


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def diplomacy(request: HttpRequest, slug: str) -> HttpResponse:
    planning = Planning.of(request, slug)
    access, viewer = planning.access, planning.view.viewer
    if request.method == "POST":
        letter = convert(request.POST.dict(), _Letter)
        correspondence.send_message(access, letter.recipient, letter.text, faction=viewer, token=letter.token)
        return redirect(request.get_full_path())
    post = Paginator(correspondence.messages_of(access, viewer), _MESSAGES_A_PAGE).get_page(request.GET.get("page"))
    letters = list(post)  # fetched now, so that the page can still show which were new
    if viewer == access.faction:
        correspondence.mark_read(access)
    others = [faction for faction in planning.view.players.values() if faction.id != viewer]
    is_over = planning.view.phase == "finished"
    recipients = [one for one in others if is_over or not (one.eliminated or planning.is_out)]
    correspondents = (letter.recipient if letter.sender == viewer else letter.sender for letter in letters)
    return planning.render(
        request,
        "play/diplomacy.html",
        others=others,
        recipients=recipients,
        post=post,
        letters=letters,
        correspondent=request.GET.get("to") or next(correspondents, None),
        token=uuid4(),
    )
