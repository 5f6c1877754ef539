"""The last resort for a refusal that a page did not show beside its own form."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from campaign.services.access import SeatEndedError, access_to
from campaign.services.errors import StaleError
from campaign.strategy.orders import Refusal
from campaign.web.manual.pages import find_rule
from campaign.web.refusals import sentence
from tabletop.errors import InputError


class RefusalMiddleware(MiddlewareMixin):
    """Show an `InputError`'s cause: on the page that a button was pressed on, or else on a page of its own."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, PermissionDenied):
            return _refuse_a_member(request, exception)
        if isinstance(exception, SeatEndedError):
            context = {"heading": "Your seat has ended", "cause": str(exception)}
            return render(request, "site/refusal.html", context, status=404)
        if not isinstance(exception, InputError):
            return None
        cause = sentence(exception)
        status = 409 if isinstance(exception, StaleError) else 400
        if request.headers.get("HX-Request"):
            headers = _link_to_rule(exception.rule) if isinstance(exception, Refusal) else {}
            return HttpResponse(cause, content_type="text/plain; charset=utf-8", status=status, headers=headers)
        back = request.headers.get("Referer", "")
        if not url_has_allowed_host_and_scheme(back, {request.get_host()}):
            back = ""
        if back and request.method == "POST":
            messages.error(request, cause)
            return redirect(back)
        context = {"heading": "That was not done", "cause": cause, "back": back}
        return render(request, "site/refusal.html", context, status=status)


def _link_to_rule(rule: str) -> dict[str, str]:
    found = find_rule(rule)
    if found is None:
        return {}
    return {"Link": f'<{reverse("manual:page", args=[found[0]])}#{found[1]}>; rel="help"; title="{rule}"'}


def _refuse_a_member(request: HttpRequest, refusal: PermissionDenied) -> HttpResponse | None:
    """Keep the campaign's tabs around the refusal, and offer a blind referee the look that would lift it."""
    slug = request.resolver_match.kwargs.get("slug", "") if request.resolver_match else ""
    try:
        access = access_to(request.user, slug)
    except Http404:
        return None
    can_look = request.method == "GET" and access.is_referee and not access.sees_all
    context = {"access": access, "cause": str(refusal), "can_look": can_look}
    return render(request, "site/seat_refusal.html", context, status=403)
