"""The public news, and the referee's articles."""

from collections import defaultdict
from uuid import UUID, uuid4

import msgspec
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from campaign.services import views
from campaign.services.access import access_to
from campaign.services.history import correspondence
from campaign.strategy import reports
from campaign.web.play.planning import Planning
from spacebattle.documents import convert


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
