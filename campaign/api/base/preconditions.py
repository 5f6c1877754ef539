"""`ETag` and `If-Match`, by which a script that changes what it has read undoes nobody else's change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256

from django.db import transaction
from django.utils.http import parse_etags, quote_etag
from rest_framework.request import Request

from campaign.api.base.bodies import StructRenderer
from campaign.models.campaigns import Campaign
from campaign.models.users import User
from campaign.services.errors import StaleError


def etag_of(reply: object) -> str:
    return quote_etag(sha256(StructRenderer().render(reply)).hexdigest()[:32])


@contextmanager
def if_unchanged(request: Request, slug: str | None, read: Callable[[], object]) -> Iterator[None]:
    """Holds the campaign, or else the account that the thing belongs to, from the check until the change is made."""
    owner = Campaign.objects.filter(slug=slug) if slug else User.objects.filter(pk=request.user.pk or 0)
    with transaction.atomic():
        list(owner.select_for_update(no_key=True).values_list("pk"))
        # A proxy that compresses a reply marks its tag as weak.
        wanted = {tag.removeprefix("W/") for tag in parse_etags(request.headers["If-Match"])}
        if wanted.isdisjoint({"*", etag_of(read())}):
            raise StaleError("This has changed since you read it, so nothing was saved. Read it again.")
        yield
