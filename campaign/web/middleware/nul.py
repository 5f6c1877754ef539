"""PostgreSQL can neither store nor look for a NUL character, so none reaches a view, whatever the database."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaign.web.middleware.refusal_pages import RefusalMiddleware
from tabletop.errors import InputError


class NulMiddleware(MiddlewareMixin):
    """The API checks its own queries and bodies, and files are checked as they are read."""

    def process_request(self, request: HttpRequest) -> None:
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if "\0" in request.path:
            raise Http404
        if request.path.startswith("/api/"):
            return None
        fields = (*request.GET.lists(), *request.POST.lists())
        if not any("\0" in text for name, values in fields for text in (name, *values)):
            return None
        refusal = InputError("text may not hold a NUL character")
        return RefusalMiddleware(self.get_response).process_exception(request, refusal)
