"""What every template is given."""

from django.http import HttpRequest

from campaign.web.frame.navigation import site_links


def site(request: HttpRequest) -> dict[str, object]:
    return {"site_links": site_links(hasattr(request, "user") and request.user.is_authenticated)}
