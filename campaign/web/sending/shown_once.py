"""Links and tokens, of which the site keeps no copy. Reloading their page shows the same ones and cancels none."""

from django.contrib import messages
from django.http import HttpRequest

from campaign.models.credentials import Credential
from campaign.web.sending.repeats import sending_of


def seed_of(request: HttpRequest, which: str = "") -> str:
    """`which` tells apart the secrets of one form."""
    sending = sending_of(request)
    return sending and f"{sending} {which}"


def is_spent(request: HttpRequest, path_or_secret: str, whose: str = "") -> bool:
    """Whether it has stopped working since it was first shown. If so, the page says that in its place."""
    secret = path_or_secret.strip("/").rpartition("/")[2]
    found = (kind.opened_by(secret) for kind in Credential.__subclasses__())
    if any(one and not getattr(one, "accepted_by_id", None) for one in found):
        return False
    what = f"The link for {whose}" if whose else "What this page showed before"
    messages.info(request, f"{what} has since been used or withdrawn, or has expired.")
    return True
