"""The journal, and a campaign as a file."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.urls import path
from msgspec import Meta, Struct

from campaign.api.base import ApiRequest, Download, Page, PageQuery, Upload, endpoint, paginate, status
from campaign.models.history import Snapshot
from campaign.services.access import access_to
from campaign.services.history import exports
from campaign.services.history import imports as importing
from campaign.services.history.progress import Progress, progress_of
from campaign.services.referee import rewind
from campaign.services.uploads import LARGEST_EXPORT


class JournalEntry(Struct, frozen=True):
    number: int
    turn: int
    timeline: int
    kind: Snapshot.Kind
    author: str | None
    reason: str
    at: datetime
    undone: bool


class ImportQuery(Struct, frozen=True):
    token: Annotated[UUID | None, Meta(description="Requests with the same token make one campaign.")] = None
    same_dice: Annotated[bool, Meta(description="Keep the dice, to replay the original exactly. It is logged.")] = False


class Imported(Struct, frozen=True):
    slug: str
    turn: int


class Transfer(Struct, frozen=True):
    under_way: Progress | None


def list_journal(request: ApiRequest, slug: str, query: PageQuery) -> Page[JournalEntry]:
    """Every change to the world, newest first. It is behind the fog until the campaign ends."""
    return paginate(request, query, rewind.journal(access_to(request.user, slug)), _describe)


def export_campaign(request: ApiRequest, slug: str) -> Download:
    """The whole campaign as one file: for a referee, and at the end for all. If it is blind, this is announced."""
    access = access_to(request.user, slug)
    return Download(exports.export_name(access.campaign), exports.export_campaign(access), "application/gzip")


@status(201)
def import_campaign(request: ApiRequest, query: ImportQuery, upload: Annotated[Upload, LARGEST_EXPORT]) -> Imported:
    """Make a new campaign from an export, with you as its referee."""
    campaign = importing.import_campaign(
        request.user, upload.content, upload.name, token=query.token, same_dice=query.same_dice
    )
    return Imported(campaign.slug, campaign.turn)


def transfer_progress(request: ApiRequest) -> Transfer:
    """How far your export or import has got, while its own request waits for the answer."""
    return Transfer(progress_of(request.user))


def _describe(snapshot: Snapshot) -> JournalEntry:
    return JournalEntry(
        number=snapshot.number,
        turn=snapshot.turn,
        timeline=snapshot.timeline.number,
        kind=Snapshot.Kind(snapshot.kind),
        author=snapshot.author.username if snapshot.author else snapshot.author_name or None,
        reason=snapshot.reason,
        at=snapshot.created_at,
        undone=snapshot.undone,
    )


imports = endpoint(post=import_campaign)
transfer = endpoint(get=transfer_progress)
urlpatterns = [
    path("journal/", endpoint(get=list_journal), name="journal"),
    path("export/", endpoint(post=export_campaign), name="export"),
]
