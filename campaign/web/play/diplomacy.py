"""Alliances, gifts and messages, and the gazette."""

from collections import defaultdict
from uuid import UUID, uuid4

import msgspec
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from campaign.services import views
from campaign.services.access import access_to
from campaign.services.history import correspondence
from campaign.strategy import reports
from campaign.web.play.planning import Planning
from spacebattle.documents import convert

_MESSAGES_A_PAGE = 30


class _Letter(msgspec.Struct):
    token: UUID
    text: str
    recipient: str = ""
    headline: str = ""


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
    others = [faction for faction in planning.view.factions.values() if faction.id != viewer]
    correspondents = (letter.recipient if letter.sender == viewer else letter.sender for letter in letters)
    return planning.render(
        request,
        "play/diplomacy.html",
        others=others,
        post=post,
        letters=letters,
        correspondent=request.GET.get("to") or next(correspondents, None),
        token=uuid4(),
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def gazette(request: HttpRequest, slug: str) -> HttpResponse:
    planning = Planning.of_public_page(request, slug)
    access = planning.access
    if request.method == "POST":
        letter = convert(request.POST.dict(), _Letter)
        correspondence.publish_article(access, letter.headline, letter.text, token=letter.token)
        return redirect(request.get_full_path())
    issues: dict[int, dict[str, list[object]]] = defaultdict(lambda: {"articles": [], "news": []})
    for article in access.campaign.articles.all():
        issues[article.turn]["articles"].append(article)
    for item in reports.gazette(planning.view, views.public_events(access.campaign)):
        issues[item.turn]["news"].append(item.line)
    newest_first = [(turn, issues[turn]) for turn in sorted(issues, reverse=True)]
    return planning.render(request, "play/gazette.html", issues=newest_first, token=uuid4())


@login_required
@require_POST
def retract_article(request: HttpRequest, slug: str, article_id: UUID) -> HttpResponse:
    correspondence.retract_article(access_to(request.user, slug), article_id)
    return redirect("play:gazette", slug)
