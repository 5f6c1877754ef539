"""The public news, and the referee's articles."""

from uuid import UUID, uuid4

import msgspec
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from campaign.services.access import access_to
from campaign.services.history import chronicles, correspondence
from campaign.web.play.planning import Planning
from tabletop.documents import convert

_ISSUES_A_PAGE = 10


class _Article(msgspec.Struct):
    token: UUID
    text: str
    headline: str = ""


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def gazette(request: HttpRequest, slug: str) -> HttpResponse:
    planning = Planning.of_public_page(request, slug)
    access = planning.access
    if request.method == "POST":
        sent = convert(request.POST.dict(), _Article)
        correspondence.publish_article(access, sent.headline, sent.text, token=sent.token)
        return redirect(request.path)
    news, articles = chronicles.gazette(access.campaign, planning.view), access.campaign.articles
    turns = sorted({*news.counts, *articles.values_list("turn", flat=True)}, reverse=True)
    page = Paginator(turns, _ISSUES_A_PAGE).get_page(request.GET.get("page"))
    printed = list(articles.filter(turn__in=list(page)))
    issues = [
        (turn, {"articles": [one for one in printed if one.turn == turn], "news": news.of_turn(turn)}) for turn in page
    ]
    return planning.render(request, "play/gazette.html", page=page, issues=issues, token=uuid4())


@login_required
@require_POST
def retract_article(request: HttpRequest, slug: str, article_id: UUID) -> HttpResponse:
    correspondence.retract_article(access_to(request.user, slug), article_id)
    return redirect("play:gazette", slug)
