"""The manual, served by the site itself so that it works offline."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaign.web.manual import pages
from campaign.web.manual.moved import MOVED


@require_safe
def page(request: HttpRequest, name: str = "README") -> HttpResponse:
    if name in MOVED:
        return redirect("manual:page", MOVED[name], permanent=True)  # the browser keeps the anchor
    if name not in pages.page_names():
        raise Http404
    return render(request, "manual/page.html", {"name": name, "page": pages.page(name)})


@require_safe
def image(request: HttpRequest, name: str) -> FileResponse:
    path = pages.DOCS / "images" / f"{name}.png"
    if not path.is_file():
        raise Http404
    return FileResponse(path.open("rb"))
